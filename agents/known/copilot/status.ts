import path from 'node:path';
import { type Fields, fieldsOf, textOf } from '../../../pets/base/json';
import { failureOf } from '../../payloads/failure';
import { timeOf } from '../../payloads/timestamp';
import { percentOf } from '../../sessions/context';
import type { ApprovalSubject } from '../../sessions/event';
import type { StatusReading, StatusSource } from '../../sessions/status-source';
import { copilotRecord } from './record';

const SUBJECTS = new Map<unknown, ApprovalSubject>([
  ['shell', 'command'],
  ['write', 'edit'],
  ['mcp', 'tool'],
  ['custom-tool', 'tool'],
  ['read', 'tool'],
  ['url', 'tool'],
]);

/**
 * No hook fires on an approval, a decline, an interrupt or when the model fails: the log tells. Nothing in the log
 * says that a stop is not the end: the list of open sessions does.
 */
export const copilotStatus: StatusSource = {
  followLog,
  contextIn,
  statusFile: {
    path: (log) => path.join(log, '..', '..', '..', 'open-sessions-state.json'),
    interpret: (sessions, { session, logged }) =>
      logged && { ...logged, isCertain: fieldsOf(sessions[session]).working === true },
  },
  recordFile: { path: (log) => path.join(log, '..', 'workspace.yaml'), interpret: copilotRecord },
};

function contextIn({ type, agentId, data }: Fields): number | undefined {
  if (agentId) return undefined;
  if (type === 'session.compaction_complete' && fieldsOf(data).success === true) return 0;
  const { interactionType, inputTokens, maxPromptTokens } = fieldsOf(fieldsOf(data).usage);
  return interactionType === 'conversation-agent' ? percentOf(inputTokens, maxPromptTokens) : undefined;
}

function followLog(known: StatusReading | undefined, entry: Fields): StatusReading | undefined {
  const { type, agentId } = entry;
  const data = fieldsOf(entry.data);
  const [at, request] = [timeOf(entry), textOf(data.requestId) ?? ''];
  const open = known?.open ?? [];
  if (type === 'permission.requested') {
    // With several requests open, the log does not say which is on the screen.
    const subject = open.length === 0 ? SUBJECTS.get(fieldsOf(data.permissionRequest).kind) : undefined;
    return { status: 'waiting', at, subject, open: [...open, request].slice(-32) };
  }
  if (type === 'permission.completed') {
    // A decline logs this and its abort in either order.
    if (known?.status === 'interrupted') return known;
    const left = open.filter((_, index) => index !== open.indexOf(request));
    return known && left.length > 0 ? { ...known, open: left } : { status: 'busy', at, answeredAt: at };
  }
  if (agentId) return known;
  if (type === 'abort') return { status: 'interrupted', at };
  if (type === 'session.error')
    return { status: 'failed', at, failure: failureOf(data.statusCode, data.errorType) };
  // Without a UI it shuts down right after a failure, whose kind is still to be read.
  if (type === 'session.shutdown' && known?.status === 'failed') return known;
  if (type === 'session.resume' || type === 'session.shutdown') return undefined;
  const startsWork = type === 'user.message' || (type === 'assistant.turn_start' && known?.status !== 'busy');
  // A background agent's request stays open while its parent works.
  return startsWork && open.length === 0 ? { status: 'busy', at } : known;
}
