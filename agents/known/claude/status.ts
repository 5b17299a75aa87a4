import path from 'node:path';
import type { StatusSource } from '../../sessions/status';

const DIALOG_DELAY_MS = 1500;

/** The only sign of an approval. */
export const claudeStatus: StatusSource = {
  format: 'json',
  file: (folder, pid) => path.join(folder, `${pid}.json`),
  interpret([{ sessionId, status, statusUpdatedAt, entrypoint } = {}], session, now) {
    if (sessionId !== session || typeof statusUpdatedAt !== 'number') return undefined;
    // In a terminal the status turns to "waiting" with the dialog. If it does not, another hook has answered the request.
    if (status === 'busy' && entrypoint === 'cli')
      return { status, at: Math.max(statusUpdatedAt, now - DIALOG_DELAY_MS) };
    return status === 'busy' || status === 'waiting' || status === 'idle'
      ? { status, at: statusUpdatedAt }
      : undefined;
  },
};
