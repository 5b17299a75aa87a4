import { env, l10n, type QuickPickItem, ThemeIcon, window } from 'vscode';
import type { PartId } from '../../../agents/setup/entries';
import { type PartStatus, planSetup, type SetupRequest } from '../../../agents/setup/setup';
import { change, type SetupTools } from './change';
import { partName, partPurpose, scopeName, shortPath, statusName } from './names';
import { chooseSite } from './sites';
import type { Surveyed } from './survey';

export function requestFor(
  { agent, project, version, parts }: Surveyed,
  action: SetupRequest['action'],
): SetupRequest {
  return { agent, project, version, action, parts: parts.map(({ part }) => part) };
}

export async function connect(tools: SetupTools, argument: unknown): Promise<void> {
  const site = await chooseSite(tools.workbench, argument, { title: l10n.t('Connect Agent') });
  const { parts, diff } = (site && (await pickParts(tools, site))) ?? {};
  if (site && parts?.length) await change(tools, { ...requestFor(site, 'install'), parts }, { diff });
}

interface Choice {
  parts: PartId[];
  diff?: boolean;
}

/** Accepting this list is the consent: it names each file, and its button shows the diff. */
function pickParts({ workbench }: SetupTools, site: Surveyed): Promise<Choice | undefined> {
  const isProvided = ({ part }: PartStatus): boolean =>
    part === 'mcp' && site.agent.homeEditor?.test(env.appName) === true;
  const itemOf = (report: PartStatus): QuickPickItem & { report: PartStatus } => {
    const { changes } = planSetup(workbench, {
      ...requestFor(site, 'install'),
      parts: [report.part],
      force: true,
    });
    const files = changes.length > 0 ? changes.map(({ target }) => target.file) : [report.file];
    const status = report.status === 'not-installed' ? [] : [statusName(report.status)];
    return {
      report,
      label: partName(report.part),
      description: isProvided(report)
        ? l10n.t('this editor already has it; tick it only for the command-line agent')
        : partPurpose(report.part),
      detail: [
        ...status,
        files.map((file) => shortPath(workbench.machine, file, site.project)).join(', '),
      ].join(' · '),
    };
  };
  const pick = window.createQuickPick<ReturnType<typeof itemOf>>();
  Object.assign(pick, {
    title: l10n.t('Connect {0} ({1})', site.agent.label, scopeName(site)),
    placeholder: l10n.t('Enter adds these. The button above shows the diff first.'),
    canSelectMany: true,
    ignoreFocusOut: true,
    items: site.parts.map(itemOf),
    buttons: [{ iconPath: new ThemeIcon('diff'), tooltip: l10n.t('Preview the changes') }],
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
