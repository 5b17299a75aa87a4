import path from 'node:path';
import { mapValues } from '../../pets/base/json';
import { readJsonFile } from '../../pets/base/json-file';
import { type Machine, runFolder } from '../../pets/base/machine';
import { writePrivateFile } from '../../pets/base/private-file';
import type { Saved } from './core/restore';
import type { LastingState } from './core/state';
import { fromSaved, toSaved } from './saved-state';

const MAX_BYTES = 8 * 1024 * 1024;

export function stateFile(machine: Machine): string {
  return path.join(runFolder(machine), 'state.json');
}

/** A damaged file only costs the rows, which come back with each agent's next event. */
export function readStateFile(machine: Machine): Saved | undefined {
  return fromSaved(readJsonFile(stateFile(machine), MAX_BYTES));
}

/** Speech is only stored in the history, which the user can clear and turn off. */
export function writeStateFile(machine: Machine, state: LastingState): void {
  const live = mapValues(state.sessions.live, (session) => ({ ...session, said: undefined }));
  const saved = toSaved({ ...state, sessions: { ...state.sessions, live }, cues: [] }, Date.now());
  writePrivateFile(stateFile(machine), JSON.stringify(saved));
}
