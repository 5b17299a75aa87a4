import { thisMachine } from '../../pets/base/machine';
import { connectLocal } from '../../pets/ipc/connection';
import { discoveryFile, readDiscovery } from '../../pets/ipc/discovery';
import { HOOK_DEADLINE_MS, MAX_HOOK_PAYLOAD_BYTES } from '../../pets/ipc/protocol';
import { HOOK_HEADERS, MAY_WAIT_FLAG, TRACE_DEADLINE_MS } from './hook-wire';

export type Relayed = 'taken' | 'not-sent' | 'unanswered';

/** An interim answer with no final one behind it. */
const STILL_TRACING = /^HTTP\S+ 102 .*\r\n\r\n$/;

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
    let outcome: Relayed | undefined;
    const deadline = setTimeout(resolve, HOOK_DEADLINE_MS, 'unanswered');
    socket.on('data', (answer) => {
      outcome = 'taken';
      if (!args.includes(MAY_WAIT_FLAG) || !STILL_TRACING.test(answer.toString())) return resolve(outcome);
      clearTimeout(deadline);
      setTimeout(resolve, TRACE_DEADLINE_MS, outcome);
    });
    socket
      .on('error', () => resolve(outcome ?? 'not-sent'))
      .on('close', () => resolve(outcome ?? 'unanswered'));
    socket.write(Buffer.concat([Buffer.from(head), payload]));
  }).catch(() => 'not-sent');
}
