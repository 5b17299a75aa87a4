import { window } from 'vscode';
import { canResume } from '../../../agents/resuming';
import { t } from '../../../pets/base/l10n';
import { printable } from '../../../pets/base/plain-text';
import { clearHistory } from '../../history/clear';
import type { Speaker } from '../../hub/protocol';
import { asLabel } from '../../views/escape';
import { inform } from '../../views/notices';
import { parseElement } from '../../views/sessions/elements';
import { endedSessions, endedText } from '../../views/sessions/past-lines';
import { nameFirst, whoOf } from '../../views/wording';
import type { WindowModel } from '../../window/model';
import type { WindowServices } from '../../window/services';
import type { Handlers } from '../handlers';
import { resumeSession } from '../sessions/resume';
import { reviewTurn } from './review';

export function pastCommands(services: WindowServices): Handlers {
  const { machine, model } = services;
  return {
    reviewTurn: (element) => reviewTurn(services, element),
    async resumeSession(element) {
      const key = typeof element === 'string' ? parseElement(element).id : await pickEnded(model);
      if (key === undefined) return;
      const [row, [last] = []] = [model.row(key), model.past.turns.get(key)];
      if (row && !row.hasEnded)
        return inform(t('{0} is running, so there is nothing to resume.', whoOf(row)));
      // With the history off, only a row that stays for its result is known.
      const past = last ?? (row && { ...row, session: row.id });
      if (!past) return inform(model.problem ?? t('That session is no longer in the history.'));
      if (!model.view.forgotten?.includes(key) || (await confirmResume(past)))
        await resumeSession(services, past);
    },
    async clearHistory() {
      const clear = t('Clear');
      const detail = t(
        'This deletes all recorded turns and their diffs. Your files and your agents keep theirs.',
      );
      if (!(await window.showWarningMessage(t('Clear the history?'), { modal: true, detail }, clear))) return;
      await clearHistory(machine);
    },
  };
}

async function confirmResume(past: Speaker): Promise<boolean> {
  const detail = t(
    'It has been quiet for long, but never said that it ended. If it is open elsewhere, go on there.',
  );
  const question = t('Resume {0} in a new terminal?', whoOf(past));
  return (await window.showWarningMessage(question, { modal: true, detail }, t('Resume'))) !== undefined;
}

async function pickEnded(model: WindowModel): Promise<string | undefined> {
  const items = endedSessions({ ...model, rows: model.rows.filter(({ hasEnded }) => !hasEnded) })
    .filter(([, last]) => canResume(last))
    .map(([key, last]) => ({
      key,
      label: asLabel(nameFirst(last)),
      description: asLabel(endedText(model, last, Date.now())),
      detail: last.cwd && asLabel(printable(last.cwd)),
    }));
  if (items.length === 0) {
    inform(model.problem ?? model.past.problem ?? nothingToResume(model));
    return undefined;
  }
  const options = { placeHolder: t('Resume which session?'), matchOnDescription: true, matchOnDetail: true };
  return (await window.showQuickPick(items, options))?.key;
}

function nothingToResume({ settings }: WindowModel): string {
  return settings['history.enabled']
    ? t('No session that can be resumed has ended lately.')
    : t('Ended sessions are not kept while "openpets.history.enabled" is off.');
}
