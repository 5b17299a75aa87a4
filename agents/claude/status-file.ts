import path from 'node:path';
import { fieldsOf, readJsonFile } from '../../pets/json';
import type { StatusReading } from '../sessions/second-signal';

const MAX_BYTES = 64 * 1024;

/** The file is undocumented, and the only sign of an approval. Any surprise in it counts as no signal. */
export function readClaudeStatus(folder: string, pid: number, session: string): StatusReading | undefined {
  const { sessionId, status, statusUpdatedAt } = fieldsOf(
    readJsonFile(path.join(folder, `${pid}.json`), MAX_BYTES),
  );
  if (sessionId !== session || typeof statusUpdatedAt !== 'number') return undefined;
  return status === 'busy' || status === 'waiting' || status === 'idle'
    ? { status, at: statusUpdatedAt }
    : undefined;
}
