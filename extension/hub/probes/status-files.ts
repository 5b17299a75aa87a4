import { statSync } from 'node:fs';
import { findAgent } from '../../../agents/registry';
import { withEndsKept } from '../../../agents/sessions/logged-ends';
import type { StatusReading, StatusSource } from '../../../agents/sessions/status-source';
import { isFields, parseJson } from '../../../pets/base/json';
import { readJsonFile } from '../../../pets/base/json-file';
import { readRange } from '../../../pets/base/small-file';
import { decodeText } from '../../../pets/base/text-encoding';
import type { StatusRequest } from '../core/io';

const MAX_STATUS_BYTES = 256 * 1024;
/** Of a log that is new to us, or has grown by more, only the end is read. */
const MAX_LOG_BYTES = 2 * 1024 * 1024;
/** Every session's, and some. */
const REMEMBERED_LOGS = 600;
const NEWLINE = 0x0a;

interface FollowedLog {
  size: number;
  /** Where its last whole line ends. */
  offset: number;
  reading?: StatusReading;
  contextPercent?: number;
}

/** Reads agents' status files and session logs. Of a log it reads each line once, and keeps only the reading. */
export class StatusFiles {
  private readonly logs = new Map<string, FollowedLog>();

  read({ agent, id, statusPath, pid }: StatusRequest): StatusReading | undefined {
    const { followLog, contextIn, statusFile } = findAgent(agent)?.probes?.status ?? {};
    try {
      const logged = followLog && this.follow(statusPath, followLog, contextIn);
      const file = statusFile?.path(statusPath, pid);
      const fields = file && readJsonFile(file, MAX_STATUS_BYTES);
      if (!file || !isFields(fields)) return logged;
      return statusFile?.interpret(fields, {
        session: id,
        now: Date.now(),
        modifiedAt: statSync(file).mtimeMs,
        logged,
      });
    } catch {
      return undefined; // These files are undocumented, so any surprise counts as no reading.
    }
  }

  private follow(
    file: string,
    followLog: NonNullable<StatusSource['followLog']>,
    contextIn: StatusSource['contextIn'],
  ): StatusReading | undefined {
    const stats = statSync(file, { throwIfNoEntry: false });
    if (!stats?.isFile()) return undefined;
    const { size, mtimeMs: writtenAt } = stats;
    let log = this.logs.get(file);
    if (log?.size !== size) {
      const known = log && log.size < size && size - log.offset <= MAX_LOG_BYTES ? log : undefined;
      const start = known?.offset ?? Math.max(0, size - MAX_LOG_BYTES);
      const bytes = readRange(file, start, size);
      const lines = bytes.subarray(0, bytes.lastIndexOf(NEWLINE) + 1);
      const entries = decodeText(lines).split('\n').map(parseJson).filter(isFields);
      const reading = entries.reduce<StatusReading | undefined>(
        (last, entry) => withEndsKept(last, followLog(last, entry, writtenAt)),
        known?.reading,
      );
      const contextPercent = entries.reduce(
        (last, entry) => contextIn?.(entry) ?? last,
        known?.contextPercent,
      );
      log = { size, offset: start + lines.length, reading, contextPercent };
      if (this.logs.size >= REMEMBERED_LOGS) this.logs.clear();
      this.logs.set(file, log);
    }
    return log.reading && { ...log.reading, writtenAt, contextPercent: log.contextPercent };
  }
}
