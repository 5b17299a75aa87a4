import path from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { settle } from '../../agents/sessions/session';
import { hasElapsed, SECOND } from '../../pets/base/clock';
import { readJsonFile } from '../../pets/base/json-file';
import { type Machine, runFolder } from '../../pets/base/machine';
import { EMPTY_STATE, type HubState, stateSchema } from './core/state';

const MAX_BYTES = 8 * 1024 * 1024;
/** Longer than a window takes to reload. After more, too many events may have gone unheard. */
const TRUSTED_GAP_MS = 30 * SECOND;

function stateFile(machine: Machine): string {
  return path.join(runFolder(machine), 'state.json');
}

/** A damaged file only costs the rows, which come back with each agent's next event. */
function readStateFile(machine: Machine): HubState {
  return stateSchema.safeParse(readJsonFile(stateFile(machine), MAX_BYTES)).data ?? EMPTY_STATE;
}

/** Speech is never stored. */
export function writeStateFile(machine: Machine, state: HubState): void {
  const stored: HubState = { ...state, changedAt: Date.now(), cues: [] };
  writeFileAtomic.sync(stateFile(machine), JSON.stringify(stored), { mode: 0o600, fsync: false });
}

/** `handedOver` is the last snapshot of a window that was attached until a moment ago. */
export function restoreState(machine: Machine, handedOver: HubState | undefined, now: number): HubState {
  const stored = readStateFile(machine);
  if (handedOver)
    return stored.changedAt > handedOver.changedAt ? { ...stored, cues: handedOver.cues } : handedOver;
  if (!hasElapsed(stored.changedAt, TRUSTED_GAP_MS, now)) return stored;
  const live = Object.entries(stored.sessions.live).map(([key, session]) => {
    const unsure = session.phase === 'active' ? { ...session, silent: true, confirmed: undefined } : session;
    return [key, { ...settle(unsure, now), alerted: true }];
  });
  return { ...stored, sessions: { ...stored.sessions, live: Object.fromEntries(live) } };
}
