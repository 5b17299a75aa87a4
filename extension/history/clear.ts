import type { Machine } from '../../pets/base/machine';
import { callHub } from '../../pets/ipc/client';
import { deleteReviews } from '../review/stored';
import { deleteHistory, writeStoredHistory } from './history-file';

/** The time stays, since the inbox may still hold turns from before it. */
export async function clearStoredTurns(machine: Machine): Promise<void> {
  await deleteHistory(machine);
  await deleteReviews(machine);
  writeStoredHistory(machine, { turns: [], clearedAt: Date.now() });
}

/** A hub has to forget what it holds too. Where there is none, or it failed, this gives the result or the reason. */
export async function clearHistory(machine: Machine): Promise<void> {
  await callHub(machine, 'history.clear', {}).catch(() => clearStoredTurns(machine));
}
