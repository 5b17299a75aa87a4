import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { type Fields, isFields, parseJson } from '../../pets/base/json';
import type { StatusReading } from '../sessions/status';

const TAIL_BYTES = 64 * 1024;
const REMEMBERED_LOGS = 200;

/** Is given a log's last entries, newest first. Only the kinds and times of entries may be taken from them. */
type Interpret = (entries: Fields[]) => StatusReading | undefined;

export function timeOf({ timestamp }: Fields): number {
  return Date.parse(String(timestamp)) || 0;
}

/** Some agents tell of an interrupt or an error only in their session log. A log that has not grown is not read again. */
export function logReader(interpret: Interpret): (file: string) => StatusReading | undefined {
  const known = new Map<string, { size: number; reading: StatusReading | undefined }>();
  return (file) => {
    try {
      const stats = statSync(file);
      if (!stats.isFile()) return undefined;
      if (known.size > REMEMBERED_LOGS) known.clear();
      if (known.get(file)?.size !== stats.size)
        known.set(file, { size: stats.size, reading: interpret(lastEntries(file, stats.size)) });
      const reading = known.get(file)?.reading;
      return reading && { ...reading, writtenAt: stats.mtimeMs };
    } catch {
      return undefined; // These logs are undocumented, so any surprise counts as no signal.
    }
  };
}

function lastEntries(file: string, size: number): Fields[] {
  const buffer = Buffer.alloc(Math.min(size, TAIL_BYTES));
  const descriptor = openSync(file, 'r');
  try {
    const text = buffer.toString(
      'utf8',
      0,
      readSync(descriptor, buffer, 0, buffer.length, size - buffer.length),
    );
    return text.split('\n').map(parseJson).filter(isFields).reverse();
  } finally {
    closeSync(descriptor);
  }
}
