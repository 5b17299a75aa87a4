import { createHash } from 'node:crypto';
import path from 'node:path';
import { type Machine, machineName, openPetsHome } from '../../pets/base/machine';

/** Where turn review keeps things. A release with another format uses another folder, and leaves this one alone. */

const VERSION = 'v1';

export const SIDES = ['before', 'after'] as const;
export type Side = (typeof SIDES)[number];

export const PRIVATE_FOLDER = { recursive: true, mode: 0o700 } as const;
export const PRIVATE_FILE = { mode: 0o600 } as const;

/** Of every version. One for each machine, since a home can be shared. */
export function storeFolder(machine: Machine): string {
  return path.join(openPetsHome(machine), 'review', machineName());
}

/** `turns` has the finished reviews. `open` and `snapshots` have what it takes to finish the others. */
export function partFolder(machine: Machine, part: 'turns' | 'open' | 'snapshots'): string {
  return path.join(storeFolder(machine), VERSION, part);
}

/** A turn's id holds an agent's id for the session, which may be any text. */
export function fileNameOf(turnId: string): string {
  return createHash('sha256').update(turnId).digest('hex').slice(0, 24);
}

export function turnFolder(machine: Machine, turnId: string): string {
  return path.join(partFolder(machine, 'turns'), fileNameOf(turnId));
}

/** Copies are numbered, so that no name from a repository is used on our disk. */
export function copyFile(folder: string, tree: number, side: Side, copy: number): string {
  return path.join(folder, String(tree), side, String(copy));
}
