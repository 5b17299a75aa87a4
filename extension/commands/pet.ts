import { l10n, window } from 'vscode';
import { SECOND } from '../../pets/clock';
import type { Reaction } from '../../pets/reactions';
import { requireSpeech } from '../../pets/speech';
import { Alarm } from '../hub/alarm';
import { MOTIONS, SIZES } from '../views/settings';
import { type Workbench, writeSetting } from '../workbench';
import type { CommandTable } from '.';

export function petCommands(workbench: Workbench): CommandTable {
  const { model, petViews, log } = workbench;
  return {
    showPet: () => petViews.show(),
    openPetInTab: () => petViews.openTab(),
    floatPet: () => petViews.float(),
    togglePause: () => writeSetting('paused', !model.settings.paused),
    async toggleSpeech() {
      const speech = !model.settings.speech;
      await writeSetting('speech', speech);
      window.setStatusBarMessage(
        speech ? l10n.t('The pet speaks again.') : l10n.t('The pet stays quiet.'),
        3 * SECOND,
      );
    },
    async setSize() {
      const size = await choose(
        l10n.t('Size of the pet'),
        SIZES,
        [l10n.t('Small'), l10n.t('Medium'), l10n.t('Large')],
        model.settings.size,
      );
      if (size) await writeSetting('size', size);
    },
    async setMotion() {
      const labels = [l10n.t('Follow the system'), l10n.t('Always animate'), l10n.t('Still pictures')];
      const motion = await choose(l10n.t('Motion of the pet'), MOTIONS, labels, model.settings.motion);
      if (motion) await writeSetting('motion', motion);
    },
    playDemo: demoPlayer(workbench),
    showLog: () => log.show(),
  };
}

async function choose<T>(title: string, values: T[], labels: string[], current: T): Promise<T | undefined> {
  const items = values.map((value, index) => ({
    value,
    label: labels[index] ?? '',
    description: value === current ? l10n.t('current') : '',
  }));
  return (await window.showQuickPick(items, { title }))?.value;
}

/** The demo stays in this window: it makes no session, and gives way to a real wait. */
function demoPlayer({ context, model, petViews }: Workbench): () => Promise<void> {
  let remaining: [pose: Reaction, line: string][] = [];
  const advance = (): void => {
    const [pose, line] = remaining.shift() ?? [];
    model.playDemo(pose && { pose, message: line ? requireSpeech(line) : undefined });
    if (pose) alarm.setIn(2.5 * SECOND);
  };
  const alarm = new Alarm(advance);
  context.subscriptions.push(alarm);
  return async () => {
    if (model.settings.paused) await writeSetting('paused', false);
    if (!petViews.isVisible) await petViews.show();
    remaining = [
      ['thinking', l10n.t('You gave your agent a task')],
      ['editing', l10n.t('It changes some files')],
      ['waiting', l10n.t('Now it needs your approval')],
      ['testing', l10n.t('It runs the tests')],
      ['success', l10n.t('Connect an agent to see the real thing')],
    ];
    advance();
  };
}
