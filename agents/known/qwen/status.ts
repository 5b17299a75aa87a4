import { type Fields, fieldsOf } from '../../../pets/base/json';
import { failureOf } from '../../payloads/failure';
import { timeOf } from '../../payloads/timestamp';
import type { StatusReading, StatusSource } from '../../sessions/status-source';
import { qwenRecord } from './record';

const OWN_PROMPTS: unknown[] = ['notification', 'cron', 'goal_runtime'];

/** No hook tells of a turn that Qwen starts by itself, or why a headless run failed. */
export const qwenStatus: StatusSource = {
  followLog,
  recordFile: { path: (log) => log, interpret: qwenRecord },
};

/** The log can be seconds behind the hooks and has no entry for Esc, so it never ends a turn. */
function followLog(known: StatusReading | undefined, entry: Fields): StatusReading | undefined {
  const { type, subtype } = entry;
  if (type === 'user' && OWN_PROMPTS.includes(subtype))
    return { status: 'busy', at: timeOf(entry), isCertain: true };
  if (type === 'user' && subtype === undefined) return { status: 'busy', at: timeOf(entry) };
  if (!known) return undefined;
  if (type === 'assistant')
    return { status: 'busy', at: known.at, isCertain: known.isCertain && callsTool(entry) };
  const event = fieldsOf(fieldsOf(entry.systemPayload).uiEvent);
  // It may yet try again, so this is only the cause in case the run ends here.
  return event['event.name'] === 'qwen-code.api_error' && !event.subagent_name
    ? { ...known, failure: failureOf(event.status_code, event.error_type, event.error_message) }
    : known;
}

function callsTool({ message }: Fields): boolean {
  const { parts } = fieldsOf(message);
  return Array.isArray(parts) && parts.some((part) => 'functionCall' in fieldsOf(part));
}
