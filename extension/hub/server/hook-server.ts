import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import { HOOK_HEADERS } from '../../../agents/launcher/hook-wire';
import { readHook } from '../../../agents/payloads/hook-event';
import { HOOK_ENVIRONMENT } from '../../../agents/registry';
import { MAX_HOOK_PAYLOAD_BYTES } from '../../../pets/ipc/protocol';
import type { EventReceiver } from '../inbox/inbox';
import { type ConnectionLimiter, isToken } from './connection-limiter';

export function createHookServer(token: string, limiter: ConnectionLimiter, receiver: EventReceiver): Server {
  // The limiter has the deadlines; the server's own would need a timer that never stops.
  const server = createServer(
    { requestTimeout: 0, headersTimeout: 0, connectionsCheckingInterval: 2 ** 31 - 1 },
    (request, response) => {
      const chunks: Buffer[] = [];
      let bytes = 0;
      const refuse = (status: number): void => {
        request.removeAllListeners('data').removeAllListeners('end');
        if (status === 413) receiver.drop('too-large');
        finish(response, status);
      };
      request.on('data', (chunk: Buffer) => {
        bytes += chunk.length;
        if (bytes > MAX_HOOK_PAYLOAD_BYTES) refuse(413);
        else chunks.push(chunk);
      });
      request.on('end', () => {
        const answered = deliver(request, Buffer.concat(chunks), receiver).then(
          (status) => finish(response, status),
          () => finish(response, 500),
        );
        // The event is taken by now. On Windows it may take seconds more to learn who started the hook.
        if (process.platform === 'win32') {
          limiter.admit(request.socket);
          response.writeProcessing();
          void answered.then(() => limiter.startClock(request.socket));
        }
      });
      if (!isToken(request.headers[HOOK_HEADERS.token], token)) refuse(401);
      else if (Number(request.headers['content-length']) > MAX_HOOK_PAYLOAD_BYTES) refuse(413);
    },
  );
  return server.on('connection', (socket) => limiter.enter(socket));
}

async function deliver(request: IncomingMessage, body: Buffer, receiver: EventReceiver): Promise<number> {
  // Node reads headers as Latin-1, but a folder's name arrives as UTF-8.
  const header = (name: string): string =>
    Buffer.from(String(request.headers[name.toLowerCase()] ?? ''), 'latin1').toString('utf8');
  const env = Object.fromEntries(
    HOOK_ENVIRONMENT.map((name) => [name, header(HOOK_HEADERS.env + name) || undefined]),
  );
  const { event, dropped } = readHook({ args: header(HOOK_HEADERS.args).split(' '), env }, body);
  const hookPid = Number.parseInt(header(HOOK_HEADERS.pid), 10) || undefined;
  if (dropped) receiver.drop(dropped);
  if (event) await receiver.accept({ type: 'event', event, hookPid }, header(HOOK_HEADERS.delivery));
  return dropped ? 400 : 204;
}

function finish(response: ServerResponse, status: number): void {
  response.writeHead(status, { connection: 'close' }).end();
}
