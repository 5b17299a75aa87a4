import path from 'node:path';
import { fieldsOf, parseJson, textOf } from '../base/json';
import { type Machine, runFolder } from '../base/machine';
import { readSmallFile } from '../base/small-file';
import { MAX_MESSAGE_BYTES, PROTOCOL, PROTOCOL_VERSION } from './protocol';

/** How to reach the hub that is running now. */
export interface Discovery {
  endpoint: string;
  token: string;
  pid: number;
  /** Absent in the desktop app's file. */
  hookEndpoint?: string;
  /** The environment variables that a hook passes on. */
  hookEnvironment: string[];
}

export function discoveryFile(machine: Machine): string {
  return path.join(runFolder(machine), 'ipc.json');
}

export function readDiscovery(file: string): Discovery | undefined {
  // Only programs write this file, in UTF-8, and every relayed hook reads it: it needs no decoder.
  const fields = fieldsOf(parseJson(readSmallFile(file, MAX_MESSAGE_BYTES)?.toString() ?? ''));
  const [endpoint, token] = [textOf(fields.endpoint), textOf(fields.token)];
  if (fields.protocol !== PROTOCOL || fields.protocolVersion !== PROTOCOL_VERSION) return undefined;
  if (!endpoint || !token || typeof fields.pid !== 'number') return undefined;
  const hookEnvironment = Array.isArray(fields.hookEnvironment) ? fields.hookEnvironment.map(String) : [];
  return { endpoint, token, pid: fields.pid, hookEndpoint: textOf(fields.hookEndpoint), hookEnvironment };
}
