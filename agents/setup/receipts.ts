import path from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import * as z from 'zod/mini';
import { PetError } from '../../pets/base/errors';
import { fieldsOf } from '../../pets/base/json';
import { readJsonFile } from '../../pets/base/json-file';
import { t } from '../../pets/base/l10n';
import { type Machine, openPetsHome } from '../../pets/base/machine';
import type { Memo } from './memo';

const FORMAT_VERSION = 1;

const memoSchema: z.ZodMiniType<Memo> = z.record(z.string(), z.string());

/** What setup did, as far as the files themselves cannot tell. Without it, removal still works but may leave `{}`. */
const receiptsSchema = z.object({
  version: z.literal(FORMAT_VERSION),
  /** By real path. */
  memos: z.record(z.string(), memoSchema),
  createdFolders: z.array(z.string()),
  /** Every project that was set up, so that "Disconnect All" finds them all. */
  projects: z.array(z.string()),
});

export type Receipts = z.infer<typeof receiptsSchema>;

export function setupFolder(machine: Machine): string {
  return path.join(openPetsHome(machine), 'setup');
}

function receiptsFile(machine: Machine): string {
  return path.join(setupFolder(machine), 'receipts.json');
}

export function readReceipts(machine: Machine): Receipts {
  const stored = readJsonFile(receiptsFile(machine), 64 * 1024 * 1024);
  if (Number(fieldsOf(stored).version) > FORMAT_VERSION) {
    throw new PetError(
      'newer_format',
      t('A newer OpenPets has set up agents here. Update this one, then try again.'),
    );
  }
  return (
    receiptsSchema.safeParse(stored).data ?? {
      version: FORMAT_VERSION,
      memos: {},
      createdFolders: [],
      projects: [],
    }
  );
}

export async function writeReceipts(machine: Machine, receipts: Receipts): Promise<void> {
  await writeFileAtomic(receiptsFile(machine), `${JSON.stringify(receipts, null, 2)}\n`, { mode: 0o600 });
}
