import { hasElapsed } from '../../../pets/base/clock';
import { type Fields, fieldsOf, textOf } from '../../../pets/base/json';
import { failureOf } from '../../payloads/failure';
import { describeTool, subjectOf, type ToolCall, toolEnded, toolStarted } from '../../payloads/tool-call';
import { type ApprovalSubject, type EventBody, type Failure, STOP_HOLD_MS } from '../../sessions/event';

const TOOLS = { edit: /edit|write|patch|apply/i, shell: /bash|shell|terminal|exec|command/i };

/** The end of a "turn" that was only a dialog. */
const NO_RUN: EventBody = { kind: 'turn-end', outcome: 'interrupted' };

/** It only carries the name and how full the context is. No wait has this id, so it changes no state. */
const DETAILS: EventBody = { kind: 'wait-end', call: 'renamed' };

export const PI_EVENTS = [
  'session_start',
  'session_shutdown',
  'session_info_changed',
  'session_compact',
  'agent_start',
  'agent_before_settle',
  'agent_settled',
  'turn_start',
  'after_provider_response',
  'turn_end',
  'tool_execution_start',
  'tool_execution_end',
  'ui_prompt_start',
  'ui_prompt_end',
] as const;

export type PiEventName = (typeof PI_EVENTS)[number];

/** Follows one Pi session. A run ends at `agent_settled`: `agent_end` also comes before each retry. */
export class PiTracker {
  turn: string | undefined;
  private running = false;
  private failed = false;
  /** Of the latest model call. */
  private httpStatus: unknown;
  private failure: Failure | undefined;
  private steps = 0;
  private readonly calls = new Map<string | undefined, ToolCall & { subject?: ApprovalSubject }>();
  private readonly dialogs: string[] = [];
  private readonly prefix = Date.now().toString(36);
  private ids = 0;
  private step: string | undefined;
  private lastEnd: EventBody = NO_RUN;
  /** When the session started or a run settled. Undefined while Pi is starting. */
  private cameToRestAt: number | undefined;
  /** The end that is due once the open dialog closes. */
  private heldEnd: EventBody | undefined;

  /** Pi gives the same reason for its first session, whether that is new or one that its arguments name. */
  constructor(private readonly startsResumed: boolean) {}

  translate(name: PiEventName, event: Fields, isIdle: boolean): EventBody[] {
    if (name === 'session_start' || name === 'agent_settled') this.cameToRestAt = Date.now();
    if (name === 'ui_prompt_start') return this.startDialog(event.kind, isIdle);
    if (name === 'ui_prompt_end') return this.endDialog();
    const body = this.bodyOf(name, event);
    return body ? [body] : [];
  }

  private bodyOf(name: Exclude<PiEventName, `ui_${string}`>, event: Fields): EventBody | undefined {
    const call = textOf(event.toolCallId);
    switch (name) {
      case 'session_start':
        if (event.reason === 'new') return { kind: 'session-start', origin: 'cleared' };
        return {
          kind: 'session-start',
          origin: event.reason === 'startup' && !this.startsResumed ? 'new' : 'resumed',
        };
      case 'session_info_changed':
      case 'session_compact':
        return DETAILS;
      case 'session_shutdown':
        return { kind: 'session-end' };
      case 'agent_start':
        return this.start();
      case 'turn_start':
        // The first model call of a run is shown as thinking; those that follow tools, as work.
        this.steps += 1;
        this.httpStatus = undefined;
        this.step = this.steps > 1 ? this.nextId() : undefined;
        return this.step ? { kind: 'tool-start', activity: 'working', call: this.step } : undefined;
      case 'after_provider_response':
        this.httpStatus = event.status;
        return undefined;
      case 'turn_end':
        this.failure = failureOf(this.httpStatus, fieldsOf(event.message).errorMessage);
        return this.step ? { kind: 'tool-end', call: this.step } : undefined;
      case 'tool_execution_start': {
        const tool = describeTool(TOOLS, event.toolName, fieldsOf(event.args).command);
        this.calls.set(call, { ...tool, subject: subjectOf(TOOLS, event.toolName) });
        return toolStarted(tool, call);
      }
      case 'tool_execution_end':
        return this.endTool(call, fieldsOf(fieldsOf(event.result).structuredContent).exit_code);
      case 'agent_before_settle':
        this.failed = event.outcome === 'error';
        return undefined;
      case 'agent_settled':
        this.running = false;
        this.lastEnd = {
          kind: 'turn-end',
          outcome: event.aborted ? 'interrupted' : this.failed ? 'error' : 'success',
          failure: this.failed && !event.aborted ? this.failure : undefined,
          holdMs: STOP_HOLD_MS,
        };
        this.heldEnd = this.dialogs.length > 0 ? this.lastEnd : undefined;
        return this.heldEnd ? undefined : this.lastEnd;
    }
  }

  private nextId(): string {
    this.ids += 1;
    return `${this.prefix}-${this.ids}`;
  }

  private start(): EventBody | undefined {
    this.steps = 0;
    if (this.running) return undefined;
    this.running = true;
    this.heldEnd = undefined;
    this.failed = false;
    this.failure = undefined;
    this.turn = this.nextId();
    return { kind: 'turn-start' };
  }

  /** A denied or aborted command is also an error to Pi, but has no exit code. */
  private endTool(call: string | undefined, exitCode: unknown): EventBody | undefined {
    const tool = this.calls.get(call);
    this.calls.delete(call);
    return tool && toolEnded(tool, call, typeof exitCode === 'number' ? exitCode === 0 : undefined);
  }

  /** Outside a run, a dialog is the user's own, unless another extension opens it as a session or a run begins or ends. */
  private startDialog(kind: unknown, isIdle: boolean): EventBody[] {
    if (!this.running && this.dialogs.length === 0) {
      const isAtRest =
        this.cameToRestAt !== undefined && hasElapsed(this.cameToRestAt, STOP_HOLD_MS, Date.now());
      if (isAtRest && isIdle) return [];
      this.heldEnd = isAtRest ? NO_RUN : this.lastEnd;
      this.turn = this.nextId();
    }
    const call = this.nextId();
    this.dialogs.push(call);
    if (kind !== 'confirm') return [{ kind: 'wait-start', reason: 'question', call }];
    // A dialog names no call, so it is only known when all that are open are of one kind.
    const [subject, other] = new Set([...this.calls.values()].map((tool) => tool.subject));
    return [{ kind: 'wait-start', reason: 'approval', subject: other ? undefined : subject, call }];
  }

  private endDialog(): EventBody[] {
    const call = this.dialogs.pop();
    if (!call) return [];
    const end = this.dialogs.length === 0 ? this.heldEnd : undefined;
    if (!end) return [{ kind: 'wait-end', call }];
    this.heldEnd = undefined;
    // The next extension may have a question of its own.
    this.cameToRestAt &&= Date.now();
    return [{ kind: 'wait-end', call }, end];
  }
}
