import path from 'node:path';
import { type Fields, textOf } from '../../../pets/base/json';
import { compareVersions } from '../../../pets/base/version';
import type { StatusFileContext, StatusReading, StatusSource } from '../../sessions/status-source';
import { MOD_SINCE } from './mod-entries';
import { claudeRecord } from './record';

const DIALOG_DELAY_MS = 1500;

const fileOf = (folder: string, pid: number): string => path.join(folder, `${pid}.json`);

/** The only sign of an approval, of an MCP server's form as it opens, and of a stop that is not the end. */
export const claudeStatus: StatusSource = {
  statusFile: { path: fileOf, interpret },
  recordFile: { path: fileOf, interpret: claudeRecord },
};

function interpret(
  { sessionId, status, statusUpdatedAt, waitingFor, entrypoint, version }: Fields,
  { session, now, modifiedAt }: StatusFileContext,
): StatusReading | undefined {
  if (sessionId !== session) return undefined;
  const at = typeof statusUpdatedAt === 'number' ? statusUpdatedAt : modifiedAt;
  switch (status) {
    case 'busy': {
      // In a terminal the status turns to "waiting" with the dialog. If it does not, nobody is being asked.
      const unaskedAt = Math.max(at, now - DIALOG_DELAY_MS);
      if (entrypoint === 'cli') return { status, at, answeredAt: unaskedAt, isCertain: true };
      // Elsewhere too by now, unless an MCP server does the asking.
      const isRecent = compareVersions(textOf(version) ?? '0', MOD_SINCE) >= 0;
      return {
        status,
        at,
        answeredAt: at,
        likelyAnsweredAt: isRecent ? unaskedAt : undefined,
        isCertain: true,
      };
    }
    case 'waiting':
      if (waitingFor === 'dialog open') return { status: 'dialog', at };
      // A plan is a "permission prompt" too, so that names no reason.
      return { status, at, reason: waitingFor === 'input needed' ? 'question' : undefined };
    // The turn is over, and a background command such as a dev server lives on.
    case 'shell':
    case 'idle':
      return { status: 'idle', at };
    default:
      return undefined;
  }
}
