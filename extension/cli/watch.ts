import { SECOND, timeOfDay } from '../../pets/base/clock';
import { watchFiles } from '../../pets/base/folder-watch';
import { thisMachine } from '../../pets/base/machine';
import { discoveryFile } from '../../pets/ipc/discovery';
import { stateFile } from '../hub/state-file';
import { print } from './output';
import { askStatus, formOf, type Status, type StatusOptions } from './status';
import { changeLines, readableLines, shortLine } from './status-text';

/** A hub that is killed changes no file. */
const LOOK_AGAIN_MS = 2 * SECOND;

/** Runs until it is stopped, also while no editor is open. The hub saves each change, and that is the sign to ask it. */
export async function watchStatus(options: StatusOptions): Promise<never> {
  const files = [stateFile(thisMachine()), discoveryFile(thisMachine())];
  const linesFor = LINES[formOf(options)];
  for (let before: Status | undefined; ; ) {
    // Watching comes first, so that a change during the question is not missed.
    const changed = nextChange(files);
    const status = await askStatus(options.pet);
    const lines = linesFor(before, status);
    if (lines.length > 0) print(...lines);
    before = status;
    await changed;
  }
}

function nextChange(files: string[]): Promise<void> {
  return new Promise((resolve) => {
    const finish = (): void => {
      watch.dispose();
      clearTimeout(timer);
      resolve();
    };
    const watch = watchFiles(files, finish);
    const timer = setTimeout(finish, LOOK_AGAIN_MS);
  });
}

const LINES: Record<ReturnType<typeof formOf>, (before: Status | undefined, after: Status) => string[]> = {
  short(before, after) {
    const line = shortLine(after.sessions ?? []);
    return before && shortLine(before.sessions ?? []) === line ? [] : [line];
  },
  json(before, after) {
    // Every event moves `lastEvents`.
    const textOf = (status?: Status): string =>
      JSON.stringify(status && { ...status, lastEvents: undefined });
    return textOf(before) === textOf(after) ? [] : [JSON.stringify(after)];
  },
  readable(before, after) {
    if (!after.ok) return before?.ok === false ? [] : [after.unavailableReason];
    if (!before?.ok) return readableLines(after, Date.now());
    return changeLines(before.sessions ?? [], after.sessions ?? []).map(
      (line) => `${timeOfDay(Date.now())}  ${line}`,
    );
  },
};
