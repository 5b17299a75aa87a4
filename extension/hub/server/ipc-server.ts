import { createServer, type Server, type Socket } from 'node:net';
import { errorCode, errorMessage, PetError } from '../../../pets/base/errors';
import { type Fields, fieldsOf, isFields, parseJson } from '../../../pets/base/json';
import { decodeText } from '../../../pets/base/text-encoding';
import { readLines } from '../../../pets/ipc/connection';
import { METHODS, type Method, type ParsedParams } from '../../../pets/ipc/methods';
import { MAX_MESSAGE_BYTES, PROTOCOL_VERSION } from '../../../pets/ipc/protocol';
import { type ConnectionLimiter, isToken } from './connection-limiter';
import type { MethodHandlers } from './methods';

interface Request {
  id: string;
  method: Method;
  params: Fields;
}

/** OpenPets IPC v1: one request and one answer a connection. Only `window.attach` keeps it open. */
export function createIpcServer(
  token: string,
  handlers: MethodHandlers,
  limiter: ConnectionLimiter,
  onAttach: (socket: Socket, linkVersion: number) => void,
): Server {
  return createServer({ allowHalfOpen: true }, (socket) => {
    limiter.enter(socket);
    const hangUp = (): void => void socket.end();
    const answer = (response: Fields): void => {
      socket.end(`${JSON.stringify(response)}\n`);
      limiter.startClock(socket);
    };
    const serve = async (line: string): Promise<void> => {
      stopReading();
      let id: string | null = null;
      try {
        const request = parseRequest(line, token);
        id = request.id;
        limiter.admit(socket);
        if (request.method === 'window.attach') {
          socket.write(`${JSON.stringify({ id, ok: true, result: {} })}\n`);
          onAttach(socket, parseParams(request.method, request.params).linkVersion);
          return;
        }
        // A client may close its sending side as soon as it has asked, and still wants the answer.
        socket.off('end', hangUp);
        answer({ id, ok: true, result: await handle(handlers, request.method, request.params) });
      } catch (error) {
        answer(failure(id, error));
      }
    };
    const tooLarge = new PetError(
      'invalid_request',
      `A request may have at most ${MAX_MESSAGE_BYTES} bytes.`,
    );
    const stopReading = readLines(
      socket,
      MAX_MESSAGE_BYTES,
      (line) => void serve(decodeText(line)),
      () => answer(failure(null, tooLarge)),
    );
    socket.on('end', hangUp);
  });
}

/** The checks come in the desktop app's order. */
function parseRequest(line: string, token: string): Request {
  const request = parseJson(line);
  if (!isFields(request))
    throw new PetError('invalid_request', 'A request must be a JSON object on one line.');
  const { id, version, method } = request;
  if (typeof id !== 'string' || id.length < 1 || id.length > 120) {
    throw new PetError('invalid_request', '"id" must be a string of 1 to 120 characters.');
  }
  if (version !== PROTOCOL_VERSION)
    throw new PetError('invalid_version', `"version" must be ${PROTOCOL_VERSION}.`);
  if (!isToken(request.token, token))
    throw new PetError('invalid_token', 'The token is wrong. Read the discovery file again.');
  const isMethod = (name: unknown): name is Method =>
    typeof name === 'string' && Object.hasOwn(METHODS, name);
  if (!isMethod(method))
    throw new PetError('unknown_method', 'There is no such method in this version of OpenPets.');
  return { id, method, params: fieldsOf(request.params) };
}

function parseParams<M extends Method>(method: M, params: Fields): ParsedParams<M> {
  const { data, error } = METHODS[method].params.safeParse(params);
  if (error) throw new PetError('invalid_params', error.issues.map(({ message }) => message).join(' '));
  return data as ParsedParams<M>;
}

function handle<M extends keyof MethodHandlers>(
  handlers: MethodHandlers,
  method: M,
  params: Fields,
): unknown {
  return handlers[method](parseParams(method, params));
}

/** Clients know only the desktop app's codes, in which any other trouble is an `internal_error`. */
function failure(id: string | null, error: unknown): Fields {
  const code =
    /^(?:invalid_(?:request|version|token|params)|unknown_method)$/.exec(errorCode(error) ?? '')?.[0] ??
    'internal_error';
  return { id, ok: false, error: { code, message: errorMessage(error) } };
}
