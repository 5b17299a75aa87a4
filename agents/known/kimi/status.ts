import path from 'node:path';
import { type Fields, fieldsOf, textOf } from '../../../pets/base/json';
import { failureOf } from '../../payloads/failure';
import type { WaitReason } from '../../sessions/event';
import type { StatusReading, StatusSource } from '../../sessions/status-source';
import { PLAN_TOOL } from './events';
import { kimiRecord } from './record';

/**
 * Only the main agent's log tells its ends from those of its subagents. It also has the turns that no prompt starts,
 * and the end of one that a stop hook has prolonged.
 */
export const kimiStatus: StatusSource = {
  followLog,
  decidesEnds: true,
  recordFile: { path: (log) => path.join(log, '..', '..', '..', 'state.json'), interpret: kimiRecord },
};

/** What a reading's `open` holds, each but the first three with an id after it. Only tasks outlive their turn. */
const TURN = 'turn';
const COMPLETED = 'completed';
const TURNED_DOWN = 'turned down';
const REQUEST = 'request ';
const SUBAGENT = 'subagent ';
const TASK = 'task ';
const QUESTION_TASK = `${TASK}question `;
const SUBAGENT_TASK = `${TASK}agent `;

const MAX_OPEN = 200;

function followLog(known: StatusReading | undefined, entry: Fields): StatusReading | undefined {
  const { type, time: at } = entry;
  if (typeof at !== 'number') return known;
  const open = known?.open ?? [];
  const tasks = open.filter((item) => item.startsWith(TASK));
  // Early versions log a turn's start with no id, and never its end.
  if (type === 'turn.prompt' && (known ?? entry.turnId ?? entry.promptId) !== undefined)
    // A question that is still open is a wait of this turn too.
    return { ...readingOf(known, [...tasks, TURN], at), at, turnStartedAt: at };
  if (type === 'turn.ended') {
    const isDone = entry.reason === 'completed' && !open.includes(TURNED_DOWN);
    const reading = readingOf(known, isDone ? [...tasks, COMPLETED] : tasks, at);
    if (entry.reason !== 'failed' || tasks.length > 0) return reading;
    const { code, message, details } = fieldsOf(entry.error);
    return { ...reading, status: 'failed', failure: failureOf(fieldsOf(details).statusCode, code, message) };
  }
  // A long turn may have begun before the part of the log that is read.
  if (!known && type !== 'subagent.started') return undefined;
  // A resumed session finds what its last process left unfinished.
  if (type === 'task.terminated' && fieldsOf(entry.info).status === 'lost') return readingOf(known, [], at);
  const [item, opens] = changeIn(entry) ?? [];
  if (!item || opens === open.includes(item)) return known;
  const others = known ? open.filter((other) => other !== item) : [TURN];
  if (known?.reason === 'plan' && stopsTurn(entry)) others.push(TURNED_DOWN);
  const reading = readingOf(known, opens ? [...others, item].slice(-MAX_OPEN) : others, at);
  return type === 'interaction.request' ? { ...reading, at, reason: reasonOf(entry) } : reading;
}

/** The item that an entry opens or closes. */
function changeIn({ type, id, subagentId, info }: Fields): [item: string, opens: boolean] | undefined {
  switch (type) {
    case 'interaction.request':
    case 'interaction.resolved':
      return [REQUEST + textOf(id), type === 'interaction.request'];
    case 'subagent.started':
    case 'subagent.completed':
    case 'subagent.failed':
    case 'subagent.cancelled':
      return [SUBAGENT + textOf(subagentId), type === 'subagent.started'];
    case 'task.started':
    case 'task.terminated': {
      const { kind, taskId, agentId } = fieldsOf(info);
      // Commands do not count: a dev server would hold the turn open for ever.
      if (kind !== 'agent' && kind !== 'question') return undefined;
      const item = kind === 'agent' ? SUBAGENT_TASK + textOf(agentId) : QUESTION_TASK + textOf(taskId);
      return [item, type === 'task.started'];
    }
    default:
      return undefined;
  }
}

/** A plan that is rejected with no word on what to change ends its turn, which Kimi calls completed. */
function stopsTurn({ response }: Fields): boolean {
  const { decision, selectedLabel, feedback } = fieldsOf(response);
  return decision === 'rejected' && selectedLabel !== 'Revise' && !feedback;
}

function reasonOf({ kind, request }: Fields): WaitReason {
  if (kind !== 'approval') return 'question';
  return fieldsOf(request).toolName === PLAN_TOOL ? 'plan' : 'approval';
}

function readingOf(known: StatusReading | undefined, open: string[], at: number): StatusReading {
  const idsOf = (...kinds: string[]): string[] =>
    kinds.flatMap((kind) => open.flatMap((item) => (item.startsWith(kind) ? item.slice(kind.length) : [])));
  const children = [...new Set(idsOf(SUBAGENT, SUBAGENT_TASK))];
  const askedAt = known?.status === 'waiting' ? known.at : undefined;
  // Dialogs open one after another, so a subagent's that came later is not answered along with the main agent's.
  const answeredAt = askedAt ?? known?.answeredAt;
  const facts = { at, open, children, answeredAt, turnStartedAt: known?.turnStartedAt };
  if (idsOf(REQUEST, QUESTION_TASK).length > 0)
    return { ...facts, status: 'waiting', at: askedAt ?? at, reason: known?.reason ?? 'question' };
  if (open.includes(TURN) || children.length > 0) return { ...facts, status: 'busy', isCertain: true };
  return open.includes(COMPLETED)
    ? { ...facts, status: 'idle', hasSucceeded: true }
    : { ...facts, status: 'interrupted' };
}
