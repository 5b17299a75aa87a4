import { type Fields, fieldsOf, textOf } from '../../../pets/base/json';
import {
  type AgentEvent,
  type ApprovalSubject,
  type EventBody,
  type Failure,
  type Outcome,
  STOP_HOLD_MS,
} from '../../sessions/event';
import { failureOf } from '../failure';
import { describeTool, subjectOf, type ToolCall, toolEnded, toolStarted } from '../tool-call';

const TOOLS = { edit: /^(?:edit|multiedit|write|patch|apply_patch)$/, shell: /^(?:bash|shell)$/ };

const NO_SESSION = 'global';

/** An event before the plugin has put its agent's id to it. */
export type TrackedEvent = Omit<AgentEvent, 'agent'>;

interface Conversation {
  parent?: string;
  project?: string;
  /** Set while it works. */
  turn?: string;
  lastTurn?: string;
  /** The user asked for this work; a manual compaction also makes a session busy. */
  prompted?: boolean;
  /** Version 1 says only "idle" at the end, so what went wrong before is kept until then. */
  outcome?: Outcome;
  /** The kind of its latest error. */
  failure?: Failure;
  /** The call that asks whether its plan is accepted. */
  planCall?: string;
  /** Higher for the one that started a tool more recently. */
  lastToolStart?: number;
}

/** Version 1 has `name` and `data`, version 2 `type` and `status`. */
function failureIn(error: unknown): Failure {
  const { name, data, type, status } = fieldsOf(error);
  const { statusCode, message } = fieldsOf(data);
  return failureOf(status ?? statusCode, type, name, message);
}

/** A permission has its tool's name, but for the two that any tool may need. */
function askedOf({ permission, action }: Fields): ApprovalSubject | undefined {
  const name = permission ?? action;
  return name === 'external_directory' || name === 'doom_loop' ? undefined : subjectOf(TOOLS, name);
}

/** Follows the sessions of one OpenCode process, in both versions' dialects, and folds subagents into their parents. */
export class OpenCodeTracker {
  private readonly conversations = new Map<string, Conversation>();
  private readonly calls = new Map<string, ToolCall>();
  /** The conversation that each open form is shown for. */
  private readonly forms = new Map<string | undefined, string>();
  private readonly turnPrefix = Date.now().toString(36);
  private turns = 0;
  private toolStarts = 0;

  constructor(private readonly emit: (event: TrackedEvent) => void) {}

  /** Not every event names a folder, and one process can serve several. */
  locate(id: unknown, project: string | undefined): void {
    if (typeof id === 'string') this.conversation(id).project ??= project;
  }

  knows(id: unknown): boolean {
    return typeof id === 'string' && this.conversations.has(id);
  }

  prompted(id: unknown): void {
    if (typeof id === 'string') this.conversation(id).prompted = true;
  }

  toolStarted(id: unknown, call: unknown, tool: unknown, args: unknown): void {
    if (typeof id !== 'string' || typeof call !== 'string') return;
    this.toolStarts += 1;
    this.conversation(id).lastToolStart = this.toolStarts;
    if (tool === 'plan_exit') this.conversation(id).planCall = call;
    if (this.calls.has(call)) return;
    const described = describeTool(TOOLS, tool, fieldsOf(args).command);
    this.calls.set(call, described);
    this.begin(id, true);
    this.report(id, toolStarted(described, call));
  }

  toolEnded(id: unknown, call: unknown, exitCode?: unknown): void {
    if (typeof id !== 'string' || typeof call !== 'string') return;
    const described = this.calls.get(call);
    this.calls.delete(call);
    const { turn, prompted } = this.conversation(id);
    // Kilo's suggestion outlives its turn, and ends before the next is known to be one.
    if (!described || !turn || !prompted) return;
    this.report(id, toolEnded(described, call, typeof exitCode === 'number' ? exitCode === 0 : undefined));
  }

  bus(type: unknown, data: Fields, folder?: string): void {
    if (type === 'form.created') this.formOpened(fieldsOf(data.form), folder);
    if (type === 'form.replied' || type === 'form.cancelled') this.formClosed(textOf(data.id));
    const id = textOf(data.sessionID) ?? textOf(fieldsOf(data.info).id);
    const handle =
      typeof type === 'string' && Object.hasOwn(this.handlers, type) ? this.handlers[type] : undefined;
    if (id) handle?.(id, data);
  }

  close(project: string | undefined): void {
    for (const [id, conversation] of this.conversations) {
      if ((conversation.project ?? project) === project) this.forget(id);
    }
  }

  private readonly handlers: Record<string, (id: string, data: Fields) => void> = {
    'session.created': (id, data) => {
      const info = { ...data, ...fieldsOf(data.info), ...fieldsOf(data.location) };
      Object.assign(this.conversation(id), {
        parent: textOf(info.parentID),
        project: textOf(info.directory),
      });
      if (!info.parentID) this.report(id, { kind: 'session-start', origin: 'new' });
    },
    'session.deleted': (id) => this.forget(id),
    'session.status': (id, { status }) => {
      if (fieldsOf(status).type === 'idle') this.end(id);
      else this.begin(id, this.conversation(id).prompted === true);
    },
    'session.idle': (id) => this.end(id),
    'session.error': (id, { error }) => {
      const conversation = this.conversation(id);
      const outcome = fieldsOf(error).name === 'MessageAbortedError' ? 'interrupted' : 'error';
      conversation.failure = failureIn(error);
      if (conversation.turn) conversation.outcome = outcome;
      else if (conversation.prompted) this.failBeforeStart(id, outcome);
    },
    'session.execution.started': (id) => this.begin(id, true),
    'session.execution.succeeded': (id) => this.end(id, 'success'),
    'session.execution.failed': (id, { error }) => {
      this.conversation(id).failure = failureIn(error);
      this.end(id, 'error');
    },
    'session.execution.interrupted': (id) => this.end(id, 'interrupted'),
    'session.tool.failed': (id, data) => this.toolEnded(id, data.id),
    'message.part.updated': (id, data) => {
      const { state, callID } = fieldsOf(data.part);
      if (fieldsOf(state).status === 'error') this.toolEnded(id, callID);
    },
    'permission.asked': (id, data) =>
      this.report(id, {
        kind: 'wait-start',
        reason: 'approval',
        subject: askedOf(data),
        call: textOf(data.id),
      }),
    'permission.replied': (id, data) => this.answered(id, data, data.reply === 'reject'),
    'question.asked': (id, data) => {
      const reason = this.isAboutPlan(id, data) ? 'plan' : 'question';
      this.report(id, { kind: 'wait-start', reason, call: textOf(data.id) });
    },
    'question.replied': (id, data) => this.answered(id, data, false),
    'question.rejected': (id, data) => this.answered(id, data, true),
  };

  protected isAboutPlan(id: string, question: Fields): boolean {
    const { planCall } = this.conversation(id);
    return planCall !== undefined && planCall === fieldsOf(question.tool).callID;
  }

  /** What it means when a turn ends with no word of an error, an interruption or a refusal. */
  protected quietEnd(id: string): { outcome: Outcome; holdMs: number } {
    return { outcome: this.conversation(id).prompted ? 'success' : 'interrupted', holdMs: STOP_HOLD_MS };
  }

  protected conversation(id: string): Conversation {
    const known = this.conversations.get(id) ?? {};
    this.conversations.set(id, known);
    return known;
  }

  private rootOf(id: string): string {
    const { parent } = this.conversation(id);
    return parent ? this.rootOf(parent) : id;
  }

  protected report(id: string, body: EventBody | undefined): void {
    if (!body) return;
    const session = this.rootOf(id);
    const { project, lastTurn } = this.conversation(session);
    this.emit({
      ...body,
      session,
      project,
      turn: lastTurn,
      child: session === id ? undefined : id,
    });
  }

  /** Going on after a refusal or an error means that it did not end the turn. */
  protected begin(id: string, prompted: boolean): void {
    const conversation = this.conversation(id);
    conversation.outcome = undefined;
    conversation.prompted ||= prompted;
    if (conversation.turn) return;
    this.turns += 1;
    conversation.turn = `${this.turnPrefix}-${this.turns}`;
    conversation.lastTurn = conversation.turn;
    this.report(id, {
      kind: conversation.parent ? 'child-start' : prompted ? 'turn-start' : 'compact-start',
    });
  }

  private end(id: string, stated?: Outcome): void {
    const conversation = this.conversation(id);
    if (!conversation.turn) return;
    const { outcome: assumed, holdMs } = this.quietEnd(id);
    const outcome = stated ?? conversation.outcome ?? assumed;
    const failure = outcome === 'error' ? conversation.failure : undefined;
    Object.assign(conversation, { turn: undefined, outcome: undefined, prompted: undefined });
    const children = [...this.conversations]
      .filter(([other, { turn }]) => turn && this.rootOf(other) === id)
      .map(([other]) => other);
    this.report(
      id,
      conversation.parent ? { kind: 'child-end' } : { kind: 'turn-end', outcome, failure, children, holdMs },
    );
  }

  private failBeforeStart(id: string, outcome: Outcome): void {
    this.begin(id, true);
    this.end(id, outcome);
  }

  private answered(id: string, { requestID }: Fields, refused: boolean): void {
    if (refused) this.conversation(id).outcome = 'interrupted';
    this.report(id, { kind: 'wait-end', call: textOf(requestID) });
  }

  /** An MCP server's form names no session. It comes moments after the call that it belongs to. */
  private formOpened({ id: form, sessionID }: Fields, folder: string | undefined): void {
    const [caller] = [...this.conversations]
      .filter(([id, { turn }]) => turn && (this.conversation(this.rootOf(id)).project ?? folder) === folder)
      .sort(([, a], [, b]) => (b.lastToolStart ?? 0) - (a.lastToolStart ?? 0));
    const id = sessionID === NO_SESSION ? caller?.[0] : textOf(sessionID);
    if (!id) return;
    this.forms.set(textOf(form), id);
    this.report(id, { kind: 'wait-start', reason: 'question', call: textOf(form) });
  }

  private formClosed(form: string | undefined): void {
    const id = this.forms.get(form);
    this.forms.delete(form);
    if (id) this.report(id, { kind: 'wait-end', call: form });
  }

  private forget(id: string): void {
    if (!this.conversation(id).parent) this.report(id, { kind: 'session-end' });
    this.conversations.delete(id);
  }
}
