import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, statSync } from 'node:fs';
import path from 'node:path';
import * as z from 'zod/mini';
import { FAILURES, VERDICTS, WAIT_REASONS } from '../../agents/sessions/event';
import { TURN_OUTCOMES, type TurnRecord } from '../../agents/sessions/turn-record';
import { DAY } from '../../pets/base/clock';
import { errorCode, errorMessage, PetError } from '../../pets/base/errors';
import { onceReleased } from '../../pets/base/held-open';
import { fieldsOf, knownOf, parseJson } from '../../pets/base/json';
import { t } from '../../pets/base/l10n';
import { type Machine, machineName, openPetsHome } from '../../pets/base/machine';
import { writePrivateFile } from '../../pets/base/private-file';
import { listOf } from '../../pets/base/schemas';
import { decodeText } from '../../pets/base/text-encoding';
import { speechSchema } from '../hub/protocol';

/** Fields and values may be added under this version: the hub keeps those that it does not know. */
const FORMAT_VERSION = 1;

export const KEPT_DAYS = 7;
export const MAX_TURNS = 1000;
/** A turn is about half a kilobyte, and its three paths can make it thirteen. */
const MAX_BYTES = 16 * 1024 * 1024;

const [time, maybeText] = [z.number(), z.optional(z.string())];

const turnSchema = z.looseObject({
  id: z.string(),
  agent: z.string(),
  session: z.string(),
  label: z.string(),
  project: maybeText,
  cwd: maybeText,
  branch: maybeText,
  statusPath: maybeText,
  startedAt: time,
  endedAt: z.optional(time),
  outcome: maybeText,
  failure: maybeText,
  tests: maybeText,
  waitedMs: z.number(),
  waits: z.array(z.looseObject({ reason: maybeText, at: time, ms: z.number() })),
  said: z.optional(speechSchema),
});

const fileSchema = z.object({
  version: z.literal(FORMAT_VERSION),
  turns: listOf(turnSchema),
  clearedAt: z.optional(time),
});

export type StoredTurn = Pick<z.infer<typeof turnSchema>, keyof TurnRecord>;

export interface StoredHistory {
  turns: StoredTurn[];
  /** No turn that was over by then is recorded. */
  clearedAt?: number;
}

export class DamagedHistory extends PetError {
  constructor(file: string) {
    super(
      'history_damaged',
      t('{0} is damaged. The next turn sets it aside and starts a new history.', file),
    );
  }
}

export const historyFolder = (machine: Machine): string => path.join(openPetsHome(machine), 'history');

/** One a machine, since a home may be shared and each machine has a hub of its own. */
export const historyFile = (machine: Machine): string =>
  path.join(historyFolder(machine), `${machineName()}.json`);

/** Throws for a file that is there but cannot be used, so that nobody takes it for an empty one. */
export function readStoredHistory(machine: Machine): StoredHistory {
  const file = historyFile(machine);
  const text = textOf(file);
  if (text.trim() === '') return { turns: [] };
  const value = parseJson(text);
  if (Number(fieldsOf(value).version) > FORMAT_VERSION)
    throw new PetError('history_newer', t('A newer OpenPets wrote {0}. Update this one to use it.', file));
  const { data } = fileSchema.safeParse(value);
  if (!data) throw new DamagedHistory(file);
  return data;
}

function textOf(file: string): string {
  try {
    const stats = statSync(file);
    if (!stats.isFile() || stats.size > MAX_BYTES) throw new DamagedHistory(file);
    return decodeText(readFileSync(file));
  } catch (error) {
    if (errorCode(error) === 'ENOENT') return '';
    throw error instanceof PetError ? error : new PetError('history_unreadable', errorMessage(error));
  }
}

export const expiryOf = ({ startedAt, endedAt = startedAt }: StoredTurn): number => endedAt + KEPT_DAYS * DAY;

/** Newest first. */
export function withinBounds(turns: StoredTurn[], now: number): StoredTurn[] {
  const lastHeard = ({ endedAt = Number.MAX_SAFE_INTEGER }: StoredTurn): number => endedAt;
  return turns
    .filter((turn) => expiryOf(turn) > now)
    .sort((a, b) => lastHeard(b) - lastHeard(a) || b.startedAt - a.startedAt)
    .slice(0, MAX_TURNS);
}

/** Newest first, in this release's words. */
export function readHistory(machine: Machine, now: number): TurnRecord[] {
  return withinBounds(readStoredHistory(machine).turns, now).map((turn) => ({
    ...turn,
    outcome: turn.outcome === undefined ? undefined : (knownOf(TURN_OUTCOMES, turn.outcome) ?? 'unknown'),
    failure: knownOf(FAILURES, turn.failure),
    tests: knownOf(VERDICTS, turn.tests),
    waits: turn.waits.map(({ reason, at, ms }) => ({ reason: knownOf(WAIT_REASONS, reason), at, ms })),
  }));
}

export function writeStoredHistory(machine: Machine, history: StoredHistory): void {
  mkdirSync(historyFolder(machine), { recursive: true, mode: 0o700 });
  const text = JSON.stringify({ version: FORMAT_VERSION, ...history });
  writePrivateFile(historyFile(machine), text);
}

export function setHistoryAside(machine: Machine): void {
  renameSync(historyFile(machine), `${historyFile(machine)}.damaged`);
}

function filesIn(folder: string): string[] {
  try {
    return readdirSync(folder).map((name) => path.join(folder, name));
  } catch (error) {
    if (errorCode(error) === 'ENOENT') return [];
    throw error;
  }
}

/** With a damaged copy, and what a kill left of a write. */
export async function deleteHistory(machine: Machine): Promise<void> {
  for (const file of filesIn(historyFolder(machine)).filter((name) => name.startsWith(historyFile(machine))))
    await onceReleased(() => rmSync(file, { force: true, recursive: true }));
}

/** A container has a new name each time, so no hub would come back to prune its file. */
export function removeExpiredFiles(machine: Machine, now: number): void {
  for (const file of filesIn(historyFolder(machine))) {
    const stats = statSync(file, { throwIfNoEntry: false });
    if (file !== historyFile(machine) && stats?.isFile() && stats.mtimeMs + KEPT_DAYS * DAY < now)
      rmSync(file, { force: true });
  }
}
