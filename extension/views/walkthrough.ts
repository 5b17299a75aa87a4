import { commands, type Disposable } from 'vscode';
import { readReceipts, receiptsFile } from '../../agents/setup/receipts';
import { Alarm } from '../../pets/base/alarm';
import { SECOND } from '../../pets/base/clock';
import { watchFiles } from '../../pets/base/folder-watch';
import { choicesIn } from '../../pets/store/choices';
import { readPreferences } from '../../pets/store/preferences';
import type { WindowServices } from '../window/services';

/** Ticks each step of the walkthrough once it has happened, from here or from a terminal, and not when its button is pressed. */
export function tickWalkthrough({ machine, model }: WindowServices): Disposable {
  const done = new Set<string>();
  const tick = (step: string, isDone: () => unknown): void => {
    if (done.has(step) || !isDone()) return;
    done.add(step);
    void commands.executeCommand('setContext', `openpets.walkthrough.${step}`, true);
  };
  const onStage = (): void => {
    tick('react', () => model.rows.length > 0);
    tick('meet', () => model.cast.some(({ isDemo, pose }) => isDemo && pose === 'success'));
  };
  const onChoice = (): void =>
    tick('pick', () => {
      const preferences = readPreferences(machine);
      return preferences.defaultPet ?? choicesIn(preferences).length;
    });
  let watch: Disposable | undefined;
  // Receipts are written first, and taken back if a file cannot be written.
  const settled = new Alarm(() => {
    const { claims, memos } = readReceipts(machine);
    // 0.1.0 wrote no claims.
    const isConnected = (claims ?? Object.keys(memos)).length > 0;
    tick('connect', () => isConnected);
    void commands.executeCommand('setContext', 'openpets.hasNoAgent', !isConnected);
  });
  const onSetup = (): void => {
    watch?.dispose();
    watch = watchFiles([receiptsFile(machine)], onSetup);
    settled.setIn(SECOND);
  };
  for (const check of [onStage, onChoice, onSetup]) check();
  const owned = [settled, model.changed.on(onStage), model.petsChanged.on(onChoice)];
  return {
    dispose() {
      for (const resource of [...owned, watch]) resource?.dispose();
    },
  };
}
