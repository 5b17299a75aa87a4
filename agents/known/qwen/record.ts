import { fieldsOf, parseJson, textOf } from '../../../pets/base/json';
import type { SessionRecord } from '../../sessions/status-source';

/** A copy of a session can be named after its first prompt or a model's title, with this ending, and marked as manual. */
const COPY = /\((?:Branch ?)?\d*\)$/;

/** Qwen repeats the title as its log grows, so the log's end has it. */
export function qwenRecord(log: string, session: string): SessionRecord | undefined {
  const entry = log
    .split('\n')
    .filter((line) => line.includes('"custom_title"'))
    .map((line) => fieldsOf(parseJson(line)))
    .findLast(({ subtype, sessionId }) => subtype === 'custom_title' && sessionId === session);
  if (!entry) return undefined;
  const { customTitle, titleSource } = fieldsOf(entry.systemPayload);
  const name = textOf(customTitle);
  return titleSource === 'manual' && name && !COPY.test(name) ? { name } : {};
}
