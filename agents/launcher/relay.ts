import { thisMachine } from '../../pets/base/machine';
import { connectLocal } from '../../pets/ipc/connection';
import { discoveryFile, readDiscovery } from '../../pets/ipc/discovery';
import { HOOK_DEADLINE_MS, MAX_HOOK_PAYLOAD_BYTES } from '../../pets/ipc/protocol';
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
  const chunks: Buffer[] = [];
  let bytes = 0;
  process.stdin.on('data', (chunk: Buffer) => {
    chunks.push(chunk);
    bytes += chunk.length;
    if (bytes > MAX_HOOK_PAYLOAD_BYTES) done();
  });
  process.stdin.on('end', () => {
    const head = `POST /hook HTTP/1.1\r\nhost: localhost\r\ncontent-length: ${bytes}\r\n${headers.join('')}\r\n`;
    socket.write(Buffer.concat([Buffer.from(head), ...chunks]));
  });
}
