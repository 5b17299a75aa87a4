import { createHash } from 'node:crypto';

const MAX_LENGTH = 200;

/** Some providers put whole signatures into ids. A long one keeps its start, and a hash for the rest. */
export function shortId(id: string): string {
  if (id.length <= MAX_LENGTH) return id;
  return `${id.slice(0, MAX_LENGTH / 2)}~${createHash('sha256').update(id).digest('hex')}`;
}
