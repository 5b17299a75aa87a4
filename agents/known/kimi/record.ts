import { fieldsOf, parseJson, textOf } from '../../../pets/base/json';
import type { SessionRecord } from '../../sessions/status-source';

/** Until the user gives a session a title, it has its first prompt or a model's words for one. */
export function kimiRecord(text: string, session: string): SessionRecord | undefined {
  const { id, title, titleKind } = fieldsOf(parseJson(text));
  return id === session ? { name: titleKind === 'custom' ? textOf(title) : undefined } : undefined;
}
