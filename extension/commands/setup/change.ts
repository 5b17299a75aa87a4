import { window } from 'vscode';
import { describeProblems, switchOf } from '../../../agents/setup/findings';
import { changeSetup } from '../../../agents/setup/flow';
import { isComplete, isNews, type Outcome } from '../../../agents/setup/outcome';
import type { PartReport } from '../../../agents/setup/plan';
import type { SetupRequest } from '../../../agents/setup/setup';
import { t } from '../../../pets/base/l10n';
import { scopeName, withShortPaths } from '../../views/agents/text';
import { asNotice } from '../../views/escape';
import { inform } from '../../views/notices';
import { isConfirmed, isConfirmedAfterDiff, type SetupUi } from './consent';
import { openAtLine } from './documents';

async function askWayPast(
  { services }: SetupUi,
  blockers: PartReport[],
  hasRest: boolean,
): Promise<'replace' | 'skip' | undefined> {
  const [open, replace, skip] = [t('Open File'), t('Replace'), t('Do the Rest')];
  const actions = [
    open,
    ...(blockers.every(({ replaceable }) => replaceable) ? [replace] : []),
    ...(hasRest ? [skip] : []),
  ];
  const text = [t('Nothing was changed.'), ...describeProblems(services, blockers)].join(' ');
  const choice = await window.showWarningMessage(
    asNotice(withShortPaths(services.machine, text)),
    ...actions,
  );
  if (choice === open && blockers[0]) await openAtLine(blockers[0]);
  return choice === replace ? 'replace' : choice === skip ? 'skip' : undefined;
}

/** What the user still sees before anything is written: the diff, or a question with this answer. */
interface LastStep {
  diff?: boolean;
  answer?: string;
}

const titleOf = (request: SetupRequest): string => `${request.agent.label} (${scopeName(request)})`;

/** Several requests must be of different agents. */
export async function change(
  ui: SetupUi,
  requests: SetupRequest[],
  { diff, answer }: LastStep = {},
): Promise<void> {
  const { services } = ui;
  const [first] = requests;
  if (!first) return;
  const title = requests.length > 1 ? requests.map(({ agent }) => agent.label).join(', ') : titleOf(first);
  const outcome = await changeSetup(services, requests, {
    wayPast: (blockers, hasRest) => askWayPast(ui, blockers, hasRest),
    async consent(changes) {
      if (diff) return isConfirmedAfterDiff(ui, title, changes);
      return !answer || isConfirmed(ui, title, answer, changes);
    },
  }).finally(() => services.setupChanged.fire());
  if (!outcome) return;
  const headlines = requests.length > 1 ? headlinesOfMany(requests, outcome) : [headline(first, outcome)];
  const text = withShortPaths(services.machine, [...headlines, ...outcome.notes].join(' '));
  if (isComplete(outcome)) inform(text);
  else void warn(text, outcome);
}

function headline(request: SetupRequest, outcome: Outcome): string {
  const title = titleOf(request);
  if (request.action === 'remove')
    return outcome.skipped.length > 0 ? t('Partly removed from {0}.', title) : t('Removed from {0}.', title);
  if (!isComplete(outcome)) return t('{0} is only partly set up.', title);
  return isNews(outcome)
    ? `${t('{0} is set up.', title)} ${request.agent.setup.nextStep()}`
    : t('{0} was already set up.', title);
}

/** The notes that follow tell of those that are not named here. */
function headlinesOfMany(requests: SetupRequest[], outcome: Outcome): string[] {
  const complete = requests.filter(({ agent }) => {
    const own = (reports: PartReport[]): PartReport[] =>
      reports.filter((report) => report.agent === agent.id);
    return isComplete({ ...outcome, parts: own(outcome.parts), skipped: own(outcome.skipped) });
  });
  const names = complete.map(({ agent }) => agent.label).join(', ');
  return names
    ? [t('Set up: {0}. Restart those that are running; the Agents view shows what each still needs.', names)]
    : [];
}

async function warn(text: string, { skipped, parts }: Outcome): Promise<void> {
  const place = skipped[0] ?? parts.map(switchOf).find(Boolean);
  if ((await window.showWarningMessage(asNotice(text), t('Open File'))) && place) await openAtLine(place);
}
