import { StatusBarAlignment, window } from 'vscode';
import type { PartId } from '../../../agents/setup/entries';
import { describeProblems } from '../../../agents/setup/findings';
import { changeSetup } from '../../../agents/setup/flow';
import type { PartReport, Plan } from '../../../agents/setup/plan';
import type { SetupRequest } from '../../../agents/setup/setup';
import { t } from '../../../pets/base/l10n';
import { asNotice } from '../../views/escape';
import { inform } from '../../views/notices';
import { scopeName, shortPath } from '../../views/setup-wording';
import type { WindowServices } from '../../window/services';
import { type Documents, openAtLine } from './documents';

export interface SetupUi {
  services: WindowServices;
  documents: Documents;
}

async function askWayPast(
  { services }: SetupUi,
  blockers: PartReport[],
  freeParts: PartId[],
): Promise<'replace' | 'skip' | undefined> {
  const [open, replace, skip] = [t('Open File'), t('Replace'), t('Do the Rest')];
  const actions = [
    open,
    ...(blockers.every(({ replaceable }) => replaceable) ? [replace] : []),
    ...(freeParts.length > 0 ? [skip] : []),
  ];
  const text = [t('Nothing was changed.'), ...describeProblems(services, blockers)].join(' ');
  const choice = await window.showWarningMessage(asNotice(text), ...actions);
  if (choice === open && blockers[0]) await openAtLine(blockers[0]);
  return choice === replace ? 'replace' : choice === skip ? 'skip' : undefined;
}

/** The question is a toast, because a list would cover the diff. A toast fades, so the status bar leads back to it. */
async function isConfirmedAfterDiff(
  { documents }: SetupUi,
  title: string,
  changes: Plan['changes'],
): Promise<boolean> {
  await documents.showChanges(changes);
  if (changes.length === 0) return false;
  const reminder = window.createStatusBarItem('openpets.preview', StatusBarAlignment.Left);
  reminder.name = t('OpenPets preview');
  reminder.text = `$(diff) ${t('OpenPets: write changes?')}`;
  reminder.command = 'notifications.showList';
  reminder.show();
  const question = asNotice(t('{0}: write these changes?', title));
  const answer = await window.showInformationMessage(question, t('Write Changes'));
  reminder.dispose();
  return answer !== undefined;
}

/** Asks for consent with the files named, and shows the diff on request. */
export async function isConfirmed(
  ui: SetupUi,
  title: string,
  action: string,
  changes: Plan['changes'],
): Promise<boolean> {
  if (changes.length === 0) return true;
  const files = [...new Set(changes.map(({ target }) => shortPath(ui.services.machine, target.file)))].join(
    ', ',
  );
  const go = { label: action, detail: t('Changes {0}, after a backup', files) };
  const choice = await window.showQuickPick([go, { label: t('Preview the changes') }], { title });
  return choice === go || (choice !== undefined && isConfirmedAfterDiff(ui, title, changes));
}

/** What the user still sees before anything is written: the diff, or a question with this answer. */
interface LastStep {
  diff?: boolean;
  answer?: string;
}

export async function change(
  ui: SetupUi,
  request: SetupRequest,
  { diff, answer }: LastStep = {},
): Promise<void> {
  const { services } = ui;
  const { agent, action } = request;
  const title = `${agent.label} (${scopeName(request)})`;
  const done = await changeSetup(services, request, {
    wayPast: (blockers, freeParts) => askWayPast(ui, blockers, freeParts),
    async consent(changes) {
      if (diff) return isConfirmedAfterDiff(ui, title, changes);
      return !answer || isConfirmed(ui, title, answer, changes);
    },
  });
  if (!done) return;
  services.setupChanged.fire();
  const installed =
    done.changes.length > 0
      ? `${t('{0} is set up.', title)} ${agent.setup.nextStep()}`
      : t('{0} was already set up.', title);
  inform(action === 'install' ? installed : t('Removed from {0}.', title));
}
