import path from 'node:path';
import { fieldsOf } from '../../../pets/base/json';
import { readJsonFile } from '../../../pets/base/json-file';
import type { StatusReading } from '../../sessions/status';

const MAX_BYTES = 64 * 1024;
const DIALOG_DELAY_MS = 1500;

/** The file is undocumented, and the only sign of an approval. Any surprise in it counts as no signal. */
export function readClaudeStatus(folder: string, pid: number, session: string): StatusReading | undefined {
  const { sessionId, status, statusUpdatedAt, entrypoint } = fieldsOf(
    readJsonFile(path.join(folder, `${pid}.json`), MAX_BYTES),
  );
  if (sessionId !== session || typeof statusUpdatedAt !== 'number') return undefined;
  // In a terminal the status turns to "waiting" with the dialog. If it does not, another hook has answered the request.
  if (status === 'busy' && entrypoint === 'cli')
    return { status, at: Math.max(statusUpdatedAt, Date.now() - DIALOG_DELAY_MS) };
  return status === 'busy' || status === 'waiting' || status === 'idle'
    ? { status, at: statusUpdatedAt }
    : undefined;
}
