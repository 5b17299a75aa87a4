import { connectLocal } from '../../pets/ipc/connection';
import { discoveryFile, readDiscovery } from '../../pets/ipc/discovery';
import { HOOK_DEADLINE_MS } from '../../pets/ipc/protocol';
import { thisMachine } from '../../pets/machine';
import { HOOK_HEADERS } from './hook-wire';

/** What the launcher does with curl, for machines without it. It always ends the process, with 0 and no output. */
export function relayHook(args: string[]): void {
  const done = (): never => process.exit(0);
  process.on('uncaughtException', done);
  const hub = readDiscovery(discoveryFile(thisMachine()));
  if (!hub?.hookEndpoint) process.exit(0);
  setTimeout(done, HOOK_DEADLINE_MS);

  const headers = [
    [HOOK_HEADERS.token, hub.token],
    [HOOK_HEADERS.args, args.join(' ')],
    [HOOK_HEADERS.pid, String(process.ppid)],
    ...hub.hookEnvironment.map((name) => [HOOK_HEADERS.env + name, process.env[name] ?? '']),
  ].map(([name, value]) => `${name}: ${value?.replace(/[\r\n]/g, ' ')}\r\n`);
  // Written by hand: loading node:http would cost more than the rest of this script.
  const socket = connectLocal(hub.hookEndpoint).on('data', done).on('close', done);
  socket.write(
    `POST /hook HTTP/1.1\r\nhost: localhost\r\ntransfer-encoding: chunked\r\n${headers.join('')}\r\n`,
  );
  process.stdin.on('data', (chunk: Buffer) => {
    socket.write(`${chunk.length.toString(16)}\r\n`);
    socket.write(chunk);
    socket.write('\r\n');
  });
  process.stdin.on('end', () => socket.write('0\r\n\r\n'));
}
