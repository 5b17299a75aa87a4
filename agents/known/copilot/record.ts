import { fieldsOf, parseJson, textOf } from '../../../pets/base/json';
import type { ReadBeside, SessionRecord } from '../../sessions/status-source';

/** Until the user names a session, its name is the first prompt or a model's summary. */
export function copilotRecord(yaml: string, session: string, read: ReadBeside): SessionRecord | undefined {
  if (scalarOf(yaml, 'id') !== session) return undefined;
  const name = scalarOf(yaml, 'user_named') === 'true' ? scalarOf(yaml, 'name') : undefined;
  return name && !mayBeGenerated(name, read('../../../command-history-state.json') ?? '') ? { name } : {};
}

/** After a bare /rename a model writes the name. The history names no session, so one there puts any untyped name in doubt. */
function mayBeGenerated(name: string, history: string): boolean {
  const { commandHistory } = fieldsOf(parseJson(history));
  const typed = (Array.isArray(commandHistory) ? commandHistory : []).map((line) =>
    /^\/(?:session +)?rename(?= |$)(.*)/.exec(textOf(line) ?? '')?.[1]?.trim(),
  );
  return typed.includes('') && !typed.includes(name);
}

/** Copilot writes each on one line, in quotes where needed. A block of several lines is not read. */
function scalarOf(yaml: string, key: string): string | undefined {
  const value = new RegExp(`^${key}: ([^|>].*)$`, 'm').exec(yaml)?.[1];
  if (value?.startsWith('"')) return textOf(parseJson(value));
  return value?.startsWith("'") ? value.slice(1, -1).replaceAll("''", "'") : value;
}
