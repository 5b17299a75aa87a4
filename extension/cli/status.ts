import { errorCode, errorMessage } from '../../pets/base/errors';
import { thisMachine } from '../../pets/base/machine';
import { callHub, describeCaller } from '../../pets/ipc/client';
import type { AppStatus } from '../../pets/ipc/results';
import { complain, print, printJson } from './output';
import { readableLines, shortLine } from './status-text';

export interface StatusOptions {
  pet?: string;
  json?: boolean;
  short?: boolean;
}

export type Status =
  | AppStatus
  | { ok: false; appRunning: false; unavailableReason: string; code: string | undefined; sessions: [] };

export function askStatus(pet: string | undefined): Promise<Status> {
  return callHub(thisMachine(), 'status', { ...describeCaller(pet), details: true }).then(
    (status) => ({ ...status, lastProbe: undefined }),
    (error: unknown) => ({
      ok: false,
      appRunning: false,
      unavailableReason: errorMessage(error),
      code: errorCode(error),
      sessions: [],
    }),
  );
}

export function formOf({ json, short }: StatusOptions): 'short' | 'json' | 'readable' {
  if (short) return 'short';
  return json || !process.stdout.isTTY ? 'json' : 'readable';
}

export async function showStatus(options: StatusOptions): Promise<void> {
  const [status, form] = [await askStatus(options.pet), formOf(options)];
  if (!status.ok) process.exitCode = 1;
  if (form === 'json') return printJson(status);
  if (form === 'readable')
    return print(...(status.ok ? readableLines(status, Date.now()) : [status.unavailableReason]));
  const line = shortLine(status.sessions ?? []);
  if (line) print(line);
  // In a prompt, an editor that is closed is not worth a message at every command.
  if (!status.ok && process.stdout.isTTY) complain(status.unavailableReason);
}
