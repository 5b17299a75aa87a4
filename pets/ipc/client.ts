import type { Socket } from 'node:net';
import { PetError } from '../base/errors';
import { type Fields, fieldsOf, parseJson, textOf } from '../base/json';
import type { Machine } from '../base/machine';
import { realPathOf } from '../base/real-path';
import { connectLocal, readLines } from './connection';
import { type Discovery, discoveryFile, readDiscovery } from './discovery';
import type { CallerParams, Method, Params, Result } from './methods';
import { MAX_LARGE_MESSAGE_BYTES, PROTOCOL_VERSION } from './protocol';
import type { LeaseStatus } from './results';
import { unreachable } from './unreachable';

const RESPONSE_TIMEOUT_MS = 3000;

export function requestLine<M extends Method>(hub: Discovery, method: M, params: Params<M>): string {
  const id = `${process.pid}-${Date.now()}`;
  return `${JSON.stringify({ id, version: PROTOCOL_VERSION, token: hub.token, method, params })}\n`;
}

/** Our clients never ask for the status of a lease. */
export type Answer<M extends Method> = Exclude<Result<M>, LeaseStatus>;

/** One request on one connection. The discovery file is read each time, because the hub can move. */
export function callHub<M extends Method>(
  machine: Machine,
  method: M,
  params: Params<M>,
  timeoutMs = RESPONSE_TIMEOUT_MS,
): Promise<Answer<M>> {
  return new Promise((resolve, reject) => {
    const socket = sendRequest(machine, method, params);
    const finish = (outcome: Fields | PetError): void => {
      clearTimeout(deadline);
      socket.destroy();
      if (outcome instanceof PetError) reject(outcome);
      // The hub is typed by the same table, in this release or another that keeps to it.
      else resolve(outcome as Answer<M>);
    };
    const deadline = setTimeout(
      () =>
        finish(
          new PetError(
            'response_timeout',
            'The editor did not answer in time. If it is frozen, reload its window.',
          ),
        ),
      timeoutMs,
    );
    socket.on('error', (error) => finish(unreachable(machine, error)));
    socket.on('end', () =>
      finish(new PetError('connection_closed', 'The editor closed before it answered. Try again.')),
    );
    readLines(
      socket,
      MAX_LARGE_MESSAGE_BYTES,
      (line) => finish(parseResponse(line.toString())),
      () => finish(parseResponse('')),
    );
  });
}

/** Tells the hub who is calling, so that the right window's pet answers. */
export function describeCaller(requestedPetId?: string): CallerParams {
  return { clientPid: process.pid, cwd: workingDirectory(), requestedPetId };
}

export function workingDirectory(): string | undefined {
  try {
    return realPathOf(process.cwd());
  } catch {
    return undefined; // The folder was deleted under us.
  }
}

function sendRequest<M extends Method>(machine: Machine, method: M, params: Params<M>): Socket {
  const hub = readDiscovery(discoveryFile(machine));
  if (!hub) throw unreachable(machine);
  try {
    const socket = connectLocal(hub.endpoint);
    socket.write(requestLine(hub, method, params));
    return socket;
  } catch (error) {
    throw unreachable(machine, error);
  }
}

function parseResponse(line: string): Fields | PetError {
  const response = fieldsOf(parseJson(line));
  if (response.ok === true) return fieldsOf(response.result);
  const { code, message } = fieldsOf(response.error);
  return new PetError(
    textOf(code) ?? 'invalid_response',
    textOf(message) ?? 'The answer made no sense. Reload the editor window.',
  );
}
