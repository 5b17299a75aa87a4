import { type Fields, fieldsOf, parseJson, textOf } from '../../../pets/base/json';
import type { ReadBeside, SessionRecord } from '../../sessions/status-source';

/** Claude asks its model for a few lowercase words with hyphens between them. */
const LIKE_A_MODELS = /^[^\s\p{Lu}-]+(?:-[^\s\p{Lu}-]+)+$/u;
/** No one prompts and renames this soon after the start. */
const START_UP_MS = 2000;
/** `--name` is noted along with the start. A resumed session's name comes once that has loaded. */
const SAME_MOMENT_MS = 10;

export function claudeRecord(text: string, session: string, read: ReadBeside): SessionRecord | undefined {
  const fields = fieldsOf(parseJson(text));
  if (fields.sessionId !== session) return undefined;
  const name = textOf(fields.name);
  const job = fields.kind === 'bg' ? textOf(fields.jobId) : undefined;
  return { name: name && isUsers(name, fields, job, read) ? name : undefined, job, cwd: textOf(fields.cwd) };
}

function isUsers(name: string, fields: Fields, job: string | undefined, read: ReadBeside): boolean {
  // The daemon hands a job its name, and only the job's own file says whose that is.
  if (fields.nameSource === 'peer' && job && /^\w+$/.test(job)) {
    const state = fieldsOf(parseJson(read(`../jobs/${job}/state.json`) ?? ''));
    return state.name === name && state.nameSource === 'user';
  }
  if (fields.nameSource !== 'user') return false;
  // After a bare /rename the model writes the name, and that too is called the user's.
  return !LIKE_A_MODELS.test(name) || isFromFlag(fields) || wasTyped(name, read('../history.jsonl') ?? '');
}

function isFromFlag({ startedAt, nameSince, sessionSince }: Fields): boolean {
  if (typeof startedAt !== 'number' || typeof nameSince !== 'number') return nameSince === undefined;
  return nameSince - startedAt < (sessionSince === undefined ? START_UP_MS : SAME_MOMENT_MS);
}

function wasTyped(name: string, history: string): boolean {
  return [...history.matchAll(/"display":"\/(?:rename|name) +([^"\s]+) *"/g)].some(
    ([, typed]) => typed === name,
  );
}
