import { Alarm } from '../../../pets/base/alarm';
import { SECOND } from '../../../pets/base/clock';
import { t } from '../../../pets/base/l10n';
import type { Reaction } from '../../../pets/reactions';
import { ownLine } from '../../../pets/speech/lines';
import { inform } from '../../views/notices';
import { whoOf } from '../../views/wording';
import type { WindowServices } from '../../window/services';

const STEP_MS = 2.5 * SECOND;

/** The demo stays in this window: it makes no session, and gives way to a real wait. */
export function demoPlayer({ context, model, petViews }: WindowServices): () => Promise<void> {
  let remaining: [pose: Reaction, line: string][] = [];
  const advance = (): void => {
    const [pose, line = ''] = remaining.shift() ?? [];
    model.playDemo(pose && { pose, message: ownLine(line) });
    if (pose) alarm.setIn(STEP_MS);
  };
  const alarm = new Alarm(advance);
  context.subscriptions.push(alarm);
  return async () => {
    const [waiting] = model.waiting;
    if (waiting) return inform(t('The demo gives way to a real wait. Answer {0} first.', whoOf(waiting)));
    if (!petViews.isVisible) await petViews.show();
    remaining = [
      ['thinking', t('You gave your agent a task')],
      ['editing', t('It changes some files')],
      ['waiting', t('Now it needs your approval')],
      ['testing', t('It runs the tests')],
      ['success', t('Connect an agent to see the real thing')],
    ];
    advance();
  };
}
