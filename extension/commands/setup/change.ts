import { StatusBarAlignment, window } from 'vscode';
import { applySetup } from '../../../agents/setup/apply';
import type { Plan } from '../../../agents/setup/plan';
import { describeProblem, planSetup, type SetupRequest } from '../../../agents/setup/setup';
import { t } from '../../../pets/base/l10n';
import { ensureRuntime } from '../../install/runtime-sync';
import { asNotice } from '../../views/escape';
import { inform } from '../../views/notices';
import { scopeName, shortPath } from '../../views/setup-wording';
import type { WindowServices } from '../../window/services';
import { type Documents, openAtLine } from './documents';

export interface SetupUi {
  services: WindowServices;
  documents: Documents;
}

/** Offers the ways past whatever stands in the way, and gives the request that is left. */
async function unblocked(
  { services }: SetupUi,
  request: SetupRequest,
): Promise<{ request: SetupRequest; plan: Plan } | undefined> {
  const plan = planSetup(services, request);
  const [blocker] = plan.blockers;
  if (!blocker) return { request, plan };
  const rest = request.parts.filter((id) => !plan.blockers.some(({ part }) => part === id));
  const [open, replace, skip] = [t('Open File'), t('Replace'), t('Do the Rest')];
  const actions = [
    open,
    ...(plan.blockers.every(({ replaceable }) => replaceable) ? [replace] : []),
    ...(rest.length > 0 ? [skip] : []),
  ];
  const problems = [...new Set(plan.blockers.map(describeProblem))].join(' ').replaceAll(' (--force)', '');
  const choice = await window.showWarningMessage(
    asNotice(`${t('Nothing was changed.')} ${problems}`),
    ...actions,
  );
  if (choice === open) await openAtLine(blocker);
  if (choice !== replace && choice !== skip) return undefined;
  const next = choice === replace ? { ...request, force: true } : { ...request, parts: rest };
  return { request: next, plan: planSetup(services, next) };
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
  wanted: SetupRequest,
  { diff, answer }: LastStep = {},
): Promise<void> {
  const { services } = ui;
  const { request, plan } = (await unblocked(ui, wanted)) ?? {};
  if (!request || !plan) return;
  const { agent, action } = request;
  const title = `${agent.label} (${scopeName(request)})`;
  if (diff && !(await isConfirmedAfterDiff(ui, title, plan.changes))) return;
  if (answer && plan.changes.length > 0 && !(await isConfirmed(ui, title, answer, plan.changes))) return;

  if (action === 'install') await ensureRuntime(services);
  const { changes } = await applySetup(services, request);
  services.setupChanged.fire();
  const installed =
    changes.length > 0
      ? `${t('{0} is set up.', title)} ${agent.setup.nextStep()}`
      : t('{0} was already set up.', title);
  inform(action === 'install' ? installed : t('Removed from {0}.', title));
}
