import { hasElapsed, SECOND } from '../../pets/base/clock';
import { type AgentEvent, isCommand } from './event';
import { remember } from './session';
import type { Session, Tool } from './types';

/** The tool calls of a turn, and the waits that belong to them. */

/** Bounds a session whose agent never reports the ends of things. */
const MAX_OPEN_ITEMS = 32;
/** Parallel calls start within this time of each other. */
const BATCH_MS = SECOND;

export function startTool(
  session: Session,
  { call, activity = 'working', child, commandHash }: AgentEvent,
  now: number,
): Session {
  const id = call ?? activity;
  if (call && session.tools.some((tool) => tool.call === call)) return session;
  // In Codex an edit or an approved call that fails reports no end. The start of a later call shows it.
  const isOver = (tool: Tool): boolean => {
    if (tool.child !== child || isCommand(tool.activity)) return false;
    const wait = session.waits.find((known) => known.call === tool.call);
    return wait ? hasElapsed(wait.at, BATCH_MS, now) : tool.activity === 'editing';
  };
  const over = [id, ...session.tools.filter(isOver).map((tool) => tool.call)];
  return {
    ...session,
    tools: [
      ...session.tools.filter((tool) => !over.includes(tool.call)),
      { call: id, activity, child, commandHash },
    ].slice(-MAX_OPEN_ITEMS),
    // Gemini and Copilot give no ids. Then calls cannot be told apart, and moving on is the only sign that a wait is over.
    waits: session.waits.filter(
      (wait) => wait.child !== child || (wait.call && call && !over.includes(wait.call)),
    ),
  };
}

export function endTool(session: Session, event: AgentEvent, now: number): Session {
  const id = event.call ?? event.activity ?? 'working';
  const activity = session.tools.find((tool) => tool.call === id)?.activity ?? event.activity;
  return {
    ...session,
    tools: session.tools.filter((tool) => tool.call !== id),
    waits: session.waits.filter((wait) => (wait.call ? wait.call !== id : wait.child !== event.child)),
    endedCalls: remember(session.endedCalls, event.call),
    lastActivity: activity ? { activity, at: now } : session.lastActivity,
    tests: activity === 'testing' ? event.verdict && { verdict: event.verdict, at: now } : session.tests,
  };
}

/** A wait with no id of its own is tied to the likeliest call, so that other calls' ends leave it standing. */
export function startWait(session: Session, event: AgentEvent, now: number): Session {
  const { child, activity, reason = 'approval' } = event;
  if (!event.call && !activity && session.waits.length > 0) return session;
  const call = event.call ?? likeliestCall(session, event)?.call;
  if (session.waits.some((wait) => wait.call === call)) return session;
  return { ...session, waits: [...session.waits, { call, reason, child, at: now }].slice(-MAX_OPEN_ITEMS) };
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
