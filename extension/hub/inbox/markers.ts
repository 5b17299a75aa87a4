import { markersAmong, modifiedAt, remove } from '../../../agents/inbox/folder';
import { countDropped } from '../../../agents/inbox/leave';
import { MINUTE } from '../../../pets/base/clock';
import { namesIn } from '../../../pets/base/folder-names';

/** A marker that has stood this long was left by a process that was killed, or could not start. */
const ABANDONED_MS = MINUTE;

/** Counts the abandoned markers as lost events, and gives the times of the others. */
export function sweepMarkers(folder: string, names = namesIn(folder)): number[] {
  return markersAmong(names).flatMap((name) => {
    const at = modifiedAt(folder, name);
    if (at === undefined) return [];
    if (Math.abs(Date.now() - at) < ABANDONED_MS) return at;
    remove(folder, name);
    countDropped(folder, 'inbox');
    return [];
  });
}
