import { thisMachine } from '../../pets/base/machine';
import { connectLocal } from '../../pets/ipc/connection';
import { discoveryFile, readDiscovery } from '../../pets/ipc/discovery';
import { HOOK_DEADLINE_MS, MAX_HOOK_PAYLOAD_BYTES } from '../../pets/ipc/protocol';
import { HOOK_HEADERS } from './hook-wire';

export type Relayed = 'taken' | 'not-sent' | 'unanswered';

/** What the launcher does with curl, for machines without it. It gives what became of the payload. */
export function relayHook(args: string[], payload: Buffer, delivery: string): Promise<Relayed> {
  const hub = readDiscovery(discoveryFile(thisMachine()));
  const endpoint = hub?.hookEndpoint;
  if (!endpoint || payload.length > MAX_HOOK_PAYLOAD_BYTES) return Promise.resolve('not-sent');
  const headers = [
    [HOOK_HEADERS.token, hub.token],
    [HOOK_HEADERS.args, args.join(' ')],
    [HOOK_HEADERS.pid, String(process.ppid)],
    [HOOK_HEADERS.delivery, delivery],
    ...hub.hookEnvironment.map((name) => [HOOK_HEADERS.env + name, process.env[name] ?? '']),
  ].map(([name, value]) => `${name}: ${value?.replace(/[\r\n]/g, ' ')}\r\n`);
  // Written by hand: loading node:http would cost more than the rest of this script.
  const head = `POST /hook HTTP/1.1\r\nhost: localhost\r\ncontent-length: ${payload.length}\r\n${headers.join('')}\r\n`;
  return new Promise<Relayed>((resolve) => {
    const socket = connectLocal(endpoint);
    socket.on('data', () => resolve('taken')).on('error', () => resolve('not-sent'));
    socket.on('close', () => resolve('unanswered')).write(Buffer.concat([Buffer.from(head), payload]));
    setTimeout(resolve, HOOK_DEADLINE_MS, 'unanswered');
  }).catch(() => 'not-sent');
}
