import { env, type QuickPickItem, ThemeIcon, window } from 'vscode';
import type { AgentStatus } from '../../../agents/setup/agent-status';
import type { PartId } from '../../../agents/setup/entries';
import { type PartStatus, planSetup, type SetupRequest } from '../../../agents/setup/setup';
import { t } from '../../../pets/base/l10n';
import { partName, partPurpose, scopeName, shortPath, statusName } from '../../views/setup-wording';
import { change, type SetupUi } from './change';
import { chooseTarget } from './choose-target';

export function requestFor(
  { agent, project, version, parts }: AgentStatus,
  action: SetupRequest['action'],
): SetupRequest {
  return { agent, project, version, action, parts: parts.map(({ part }) => part) };
}

export async function connect(ui: SetupUi, argument: unknown): Promise<void> {
  const target = await chooseTarget(ui.services, argument, { title: t('Connect Agent') });
  const { parts, diff } = (target && (await pickParts(ui, target))) ?? {};
  if (target && parts?.length) await change(ui, { ...requestFor(target, 'install'), parts }, { diff });
}

interface Choice {
  parts: PartId[];
  diff?: boolean;
}

/** Accepting this list is the consent: it names each file, and its button shows the diff. */
function pickParts({ services }: SetupUi, target: AgentStatus): Promise<Choice | undefined> {
  const isProvided = ({ part }: PartStatus): boolean =>
    part === 'mcp' && target.agent.homeEditor?.test(env.appName) === true;
  const itemOf = (report: PartStatus): QuickPickItem & { report: PartStatus } => {
    const { changes } = planSetup(services, {
      ...requestFor(target, 'install'),
      parts: [report.part],
      force: true,
    });
    const files = changes.length > 0 ? changes.map(({ target }) => target.file) : [report.file];
    const status = report.status === 'not-installed' ? [] : [statusName(report.status)];
    return {
      report,
      label: partName(report.part),
      description: isProvided(report)
        ? t('this editor already has it; tick it only for the command-line agent')
        : partPurpose(report.part),
      detail: [
        ...status,
        files.map((file) => shortPath(services.machine, file, target.project)).join(', '),
      ].join(' · '),
    };
  };
  const pick = window.createQuickPick<ReturnType<typeof itemOf>>();
  Object.assign(pick, {
    title: t('Connect {0} ({1})', target.agent.label, scopeName(target)),
    placeholder: t('Enter adds these. The button above shows the diff first.'),
    canSelectMany: true,
    ignoreFocusOut: true,
    items: target.parts.map(itemOf),
    buttons: [{ iconPath: new ThemeIcon('diff'), tooltip: t('Preview the changes') }],
  });
  pick.selectedItems = pick.items.filter(({ report }) => !isProvided(report));
  const ticked = (): PartId[] => pick.selectedItems.map(({ report }) => report.part);
  return new Promise<Choice | undefined>((resolve) => {
    pick.onDidTriggerButton(() => resolve({ parts: ticked(), diff: true }));
    pick.onDidAccept(() => resolve({ parts: ticked() }));
    pick.onDidHide(() => resolve(undefined));
    pick.show();
  }).finally(() => pick.dispose());
}
