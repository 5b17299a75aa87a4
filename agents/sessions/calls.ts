import { hasElapsed, SECOND } from '../../pets/base/clock';
import { knownOf } from '../../pets/base/json';
import { type AgentEvent, APPROVAL_SUBJECTS, type ApprovalSubject, isCommand } from './event';
import { remember } from './session';
import type { Session, Tool, Wait } from './types';

/** The tool calls of a turn, and the waits that belong to them. */

/** Bounds a session whose agent never reports the ends of things. */
const MAX_OPEN_ITEMS = 32;
/** Parallel calls start within this time of each other. */
const BATCH_MS = SECOND;

interface Call {
  call?: string;
  child?: string;
}

/** A call without an id goes by its activity, which a subagent's call may share. */
function isSameCall(a: Call, b: Call): boolean {
  return a.call === b.call && a.child === b.child;
}

export function startTool(session: Session, event: AgentEvent, now: number): Session {
  const { call, activity = 'working', child, commandHash } = event;
  const started: Tool = { call: call ?? activity, activity, child, commandHash };
  if (call && session.tools.some((tool) => isSameCall(tool, started))) return session;
  // In Codex an edit or an approved call that fails reports no end. The start of a later call shows it.
  const isOver = (tool: Tool): boolean => {
    if (tool.child !== child || (isCommand(tool.activity) && !tool.isImplied)) return false;
    const wait = session.waits.find((known) => isSameCall(known, tool));
    return wait ? hasElapsed(wait.at, BATCH_MS, now) : tool.activity === 'editing' || tool.isImplied === true;
  };
  const over = [started, ...session.tools.filter(isOver)];
  const goesOn = (item: Call): boolean => !over.some((tool) => isSameCall(tool, item));
  return {
    ...session,
    tools: [...session.tools.filter(goesOn), started].slice(-MAX_OPEN_ITEMS),
    // Gemini and Copilot give no ids. Then calls cannot be told apart, and moving on is the only sign that a wait is over.
    waits: session.waits.filter((wait) => wait.child !== child || (wait.call && call && goesOn(wait))),
    tests: testsAfter(session, activity),
  };
}

export function endTool(session: Session, event: AgentEvent, now: number): Session {
  const named = { call: event.call ?? event.activity ?? 'working', child: event.child };
  const tool =
    session.tools.find((known) => isSameCall(known, named)) ??
    session.tools.find(
      ({ isImplied, child, activity, commandHash }) =>
        isImplied &&
        child === event.child &&
        activity === event.activity &&
        commandHash === event.commandHash,
    );
  const activity = tool?.activity ?? event.activity;
  return {
    ...session,
    tools: session.tools.filter((known) => known !== tool),
    waits: session.waits.filter((wait) =>
      wait.call ? !isSameCall(wait, tool ?? named) : wait.child !== event.child,
    ),
    endedCalls: remember(session.endedCalls, event.call),
    lastActivity: activity ? { activity, at: now } : session.lastActivity,
    tests:
      activity === 'testing'
        ? event.verdict && { verdict: event.verdict, at: now }
        : testsAfter(session, activity),
  };
}

/** A verdict is about the code as it was. */
function testsAfter({ tests }: Session, activity: string | undefined): Session['tests'] {
  return activity === 'editing' ? undefined : tests;
}

/** A wait with no id of its own is tied to the likeliest call, so that other calls' ends leave it standing. */
export function startWait(before: Session, event: AgentEvent, now: number): Session {
  const { child, activity, commandHash, reason = 'approval' } = event;
  const session = withReasonOf(before, event);
  // A bare notice may repeat any open request, but nobody else's is this one's question.
  const isRepeat = session.waits.some((other) => reason === 'approval' || other.child === child);
  if (!event.call && !activity && isRepeat) return session;
  const known = event.call ?? likeliestCall(session, event)?.call;
  const wait = { call: known ?? activity, reason, subject: subjectIn(event), child, at: now };
  if (session.waits.some((other) => isSameCall(other, wait))) return session;
  // With no hub, the start of the call was not kept.
  const implied =
    !known && activity ? [{ call: activity, activity, child, commandHash, isImplied: true }] : [];
  const tools = [...session.tools, ...implied].map((tool) =>
    reason !== 'approval' && isSameCall(tool, wait) ? { ...tool, askedFor: reason } : tool,
  );
  return {
    ...session,
    tools: tools.slice(-MAX_OPEN_ITEMS),
    waits: [...session.waits, wait].slice(-MAX_OPEN_ITEMS),
  };
}

/** "Approval" is also what a status file or a bare notice calls any dialog. A request that says more corrects it. */
function withReasonOf(session: Session, event: AgentEvent): Session {
  const { call, activity, child, reason = 'approval' } = event;
  const mayBeThisOne = (wait: Wait): boolean => wait.child === child && (!wait.call || !(call || activity));
  const waits = session.waits.map((wait) =>
    wait.reason === 'approval' && mayBeThisOne(wait)
      ? { ...wait, reason, subject: wait.subject ?? subjectIn(event) }
      : wait,
  );
  return { ...session, waits };
}

function subjectIn({
  subject,
  activity,
}: {
  subject?: ApprovalSubject;
  activity?: string;
}): ApprovalSubject | undefined {
  if (subject || !activity) return subject;
  return isCommand(activity) ? 'command' : activity === 'editing' ? 'edit' : 'tool';
}

/** A request that does not say what it is for can only be for the one call that is open. */
export function subjectOf({ tools }: Session, wait: Wait): ApprovalSubject | undefined {
  const [tool, another] = tools.filter(({ child }) => child === wait.child);
  return knownOf(APPROVAL_SUBJECTS, wait.subject) ?? (tool && !another ? subjectIn(tool) : undefined);
}

function likeliestCall({ tools }: Session, { child, activity, commandHash }: AgentEvent): Tool | undefined {
  const own = tools.filter((tool) => tool.child === child);
  if (!activity) return own.findLast((tool) => tool.activity !== 'working');
  const alike = own.filter((tool) => tool.activity === activity);
  return alike.findLast((tool) => tool.commandHash === commandHash) ?? alike.at(-1);
}

export function endWait(session: Session, { call, child }: AgentEvent): Session {
  return {
    ...session,
    waits: session.waits.filter((wait) => wait.call !== call || (!call && wait.child !== child)),
    endedCalls: remember(session.endedCalls, call),
  };
}
