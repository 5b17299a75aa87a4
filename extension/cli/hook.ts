import { UNDELIVERED_VARIABLES } from '../../agents/launcher/hook-wire';
import { relayHook } from '../../agents/launcher/relay';
import { MAX_HOOK_PAYLOAD_BYTES } from '../../pets/ipc/protocol';

/** Agents give a hook 3 s, and one that is loaded may be slow to write. */
const STDIN_DEADLINE_MS = 2500;

/** Takes a hook's stdin to the hub, or else to the inbox. It always ends the process, with 0 and no output. */
export function runHook(args: string[]): void {
  const done = (): never => process.exit(0);
  process.on('uncaughtException', done);
  // Cascade's project is the folder that its hook runs in, and PowerShell does not export that.
  if (process.platform === 'win32') process.env.PWD = process.cwd();
  const chunks: Buffer[] = [];
  let bytes = 0;
  const finish = (): void => {
    clearTimeout(deadline);
    process.stdin.removeAllListeners().pause();
    void deliver(args, Buffer.concat(chunks)).then(done, done);
  };
  const deadline = setTimeout(finish, STDIN_DEADLINE_MS);
  process.stdin.on('end', finish).on('data', (chunk: Buffer) => {
    chunks.push(chunk);
    bytes += chunk.length;
    if (bytes > MAX_HOOK_PAYLOAD_BYTES) finish();
  });
}

async function deliver(args: string[], payload: Buffer): Promise<void> {
  if (payload.length === 0) return;
  const marker = process.env[UNDELIVERED_VARIABLES.marker];
  const delivery = marker?.split('.')[0] ?? String(Math.floor(Math.random() * 2 ** 40));
  const relayed = marker ? undefined : await relayHook(args, payload, delivery);
  if (relayed === 'taken') return;
  const { leaveHook } = await import('./leave-hook');
  await leaveHook({ args, payload, delivery, marker, keepsRoutine: relayed !== 'not-sent' });
}
