import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { findAgent } from '../../../agents/registry';
import type { StatusReading } from '../../../agents/sessions/status';
import { type Fields, fieldsOf, isFields, parseJson } from '../../../pets/base/json';
import { readJsonFile } from '../../../pets/base/json-file';
import { decodeText } from '../../../pets/base/text-encoding';
import type { StatusRequest } from '../core/io';

/** Of a status file, and of the end of a log. */
const MAX_BYTES = 64 * 1024;
const REMEMBERED_LOGS = 200;

/** Reads agents' status files and session logs. A log that has not grown is not read again. */
export class StatusFiles {
  private readonly logs = new Map<string, { size: number; reading: StatusReading | undefined }>();

  read({ agent, id, statusPath, pid }: StatusRequest): StatusReading | undefined {
    const source = findAgent(agent)?.probes?.status;
    if (!source) return undefined;
    const file = source.file?.(statusPath, pid) ?? statusPath;
    const interpret = (entries: Fields[]): StatusReading | undefined =>
      source.interpret(entries, id, Date.now());
    if (source.format === 'json') return interpret([fieldsOf(readJsonFile(file, MAX_BYTES))]);
    try {
      const stats = statSync(file);
      if (!stats.isFile()) return undefined;
      if (this.logs.size > REMEMBERED_LOGS) this.logs.clear();
      if (this.logs.get(file)?.size !== stats.size)
        this.logs.set(file, { size: stats.size, reading: interpret(lastEntries(file, stats.size)) });
      const reading = this.logs.get(file)?.reading;
      return reading && { ...reading, writtenAt: stats.mtimeMs };
    } catch {
      return undefined; // These logs are undocumented, so any surprise counts as no reading.
    }
  }
}

function lastEntries(file: string, size: number): Fields[] {
  const buffer = Buffer.alloc(Math.min(size, MAX_BYTES));
  const descriptor = openSync(file, 'r');
  try {
    const tail = buffer.subarray(0, readSync(descriptor, buffer, 0, buffer.length, size - buffer.length));
    return decodeText(tail).split('\n').map(parseJson).filter(isFields).reverse();
  } finally {
    closeSync(descriptor);
  }
}
