import { l10n } from 'vscode';
import { Alarm } from '../../../pets/base/alarm';
import { SECOND } from '../../../pets/base/clock';
import type { Reaction } from '../../../pets/reactions';
import { requireSpeech } from '../../../pets/speech/speech';
import { type WindowServices, writeSetting } from '../../window/services';

const STEP_MS = 2.5 * SECOND;

/** The demo stays in this window: it makes no session, and gives way to a real wait. */
export function demoPlayer({ context, model, petViews }: WindowServices): () => Promise<void> {
  let remaining: [pose: Reaction, line: string][] = [];
  const advance = (): void => {
    const [pose, line = ''] = remaining.shift() ?? [];
    model.playDemo(pose && { pose, message: requireSpeech(line) });
    if (pose) alarm.setIn(STEP_MS);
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
