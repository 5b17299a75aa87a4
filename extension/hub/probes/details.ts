import { statSync } from 'node:fs';
import path from 'node:path';
import { findAgent } from '../../../agents/registry';
import type { SessionRecord } from '../../../agents/sessions/status-source';
import type { Checkout } from '../../../agents/sessions/types';
import { branchOf, findRepository } from '../../../agents/setup/repository';
import { isSamePath } from '../../../pets/base/paths';
import { plainText } from '../../../pets/base/plain-text';
import { stampOf } from '../../../pets/base/replace-file';
import { readRange } from '../../../pets/base/small-file';
import { decodeText } from '../../../pets/base/text-encoding';
import type { DetailsRequest, SessionDetails, StatusRequest } from '../core/io';

/** The long ones are logs, whose latest entry counts. */
const MAX_RECORD_BYTES = 256 * 1024;
/** Every session's, and some. */
const REMEMBERED_RECORDS = 600;

/** Reads each session's branch, and what its agent has on record. A record is only read again when its file has changed. */
export class DetailFiles {
  private readonly records = new Map<string, { stamp: string; record?: SessionRecord }>();

  read(requests: DetailsRequest[]): SessionDetails[] {
    const checkouts = new Map<string, Checkout | undefined>();
    return requests.map(({ session, project, status }) => {
      const record = status && this.recordOf(session, status);
      const folder = record?.cwd ?? project ?? '';
      if (!checkouts.has(folder)) checkouts.set(folder, checkoutOf(folder));
      return { session, record, checkout: checkouts.get(folder) };
    });
  }

  private recordOf(
    session: string,
    { agent, id, statusPath, pid }: StatusRequest,
  ): SessionRecord | undefined {
    const source = findAgent(agent)?.probes?.status?.recordFile;
    if (!source) return undefined;
    try {
      const file = source.path(statusPath, pid);
      const stamp = `${file} ${stampOf(file)}`;
      if (this.records.get(session)?.stamp !== stamp) {
        const text = endOf(file);
        const readBeside = (name: string): string | undefined => endOf(path.join(statusPath, name));
        if (this.records.size >= REMEMBERED_RECORDS) this.records.clear();
        this.records.set(session, {
          stamp,
          record: text === undefined ? undefined : source.interpret(text, id, readBeside),
        });
      }
      return this.records.get(session)?.record;
    } catch {
      return undefined; // These files are undocumented, so any surprise counts as no record.
    }
  }
}

function endOf(file: string): string | undefined {
  const stats = statSync(file, { throwIfNoEntry: false });
  return stats?.isFile()
    ? decodeText(readRange(file, Math.max(0, stats.size - MAX_RECORD_BYTES), stats.size))
    : undefined;
}

function checkoutOf(folder: string): Checkout | undefined {
  // A relative path would be read from the editor's own folder.
  const repository = path.isAbsolute(folder) ? findRepository(folder) : undefined;
  if (!repository) return undefined;
  const { checkout, main, bare } = repository;
  const branch = plainText(branchOf(repository), 200) || undefined;
  if (isSamePath(checkout, main) && !bare) return { branch };
  const isNamedAlike = !isSamePath(checkout, main) && path.basename(checkout) === path.basename(main);
  return { branch, worktree: isNamedAlike ? branch : path.basename(checkout) };
}
