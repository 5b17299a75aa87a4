import { env } from 'vscode';
import type { AgentStatus } from '../../../agents/setup/agent-status';
import { isSetUp, partName } from '../../../agents/setup/findings';
import { isPassedOver } from '../../../agents/setup/plan';
import type { PartStatus, SetupRequest } from '../../../agents/setup/setup';
import { t } from '../../../pets/base/l10n';
import { partPurpose, scopeName, shortPath, statusName } from '../../views/agents/text';
import { inform } from '../../views/notices';
import { change } from './change';
import { chooseTarget } from './choose-target';
import { type SetupUi, tickToConnect } from './consent';

export function requestFor(
  { agent, project, version, openFolders, parts }: AgentStatus,
  action: SetupRequest['action'],
): SetupRequest {
  return { agent, project, version, openFolders, action, parts: parts.map(({ part }) => part) };
}

/** The extension gives its own editor's agent the server. */
function isProvided({ agent }: AgentStatus, { part }: PartStatus): boolean {
  return part === 'mcp' && agent.homeEditor?.test(env.appName) === true;
}

function filesOf({ services }: SetupUi, parts: PartStatus[]): string {
  const files = parts.flatMap(({ files, project }) =>
    files.map((file) => shortPath(services.machine, file, project)),
  );
  return [...new Set(files)].join(', ');
}

export async function connect(ui: SetupUi, argument: unknown): Promise<void> {
  const target = await chooseTarget(ui.services, argument, { title: t('Connect Agent') });
  if (!target) return;
  if (target.parts.every(isPassedOver)) return inform(target.parts.map(({ unsuited }) => unsuited).join(' '));
  const items = target.parts
    .filter((part) => !isPassedOver(part))
    .map((report) => ({
      report,
      label: partName(report.part),
      description: isProvided(target, report)
        ? t('this editor already has it; tick it only for the command-line agent')
        : partPurpose(report.part),
      detail: [
        ...(report.status === 'not-installed' ? [] : [statusName(report.status)]),
        filesOf(ui, [report]),
      ].join(' · '),
      picked: !isProvided(target, report),
    }));
  const choice = await tickToConnect(t('Connect {0} ({1})', target.agent.label, scopeName(target)), items);
  if (!choice) return;
  const request = requestFor({ ...target, parts: choice.ticked.map(({ report }) => report) }, 'install');
  const declined = target.parts.map(({ part }) => part).filter((part) => !request.parts.includes(part));
  await change(ui, [{ ...request, declined }], choice);
}

/** For all projects, with the parts that Connect Agent ticks. An agent that is set up stays as the user chose it. */
export async function connectAllFound(ui: SetupUi): Promise<void> {
  const found = (await ui.services.setups.current()).filter(({ detected, project }) => detected && !project);
  const items = found
    .filter(({ parts }) => !parts.some(isSetUp))
    .map((status) => ({
      ...status,
      parts: status.parts.filter((part) => !isProvided(status, part) && !isPassedOver(part)),
    }))
    .map((target) => ({
      target,
      label: target.agent.label,
      description: target.parts.map(({ part }) => partName(part)).join(', '),
      detail: filesOf(ui, target.parts),
      picked: true,
    }));
  if (items.length === 0)
    return inform(
      found.length > 0
        ? t('Every agent that was found is already set up.')
        : t('No agent was found. Install one, or run "OpenPets: Connect Agent…" to set one up anyway.'),
    );
  const choice = await tickToConnect(t('Connect All Found (all projects)'), items);
  if (choice)
    await change(
      ui,
      choice.ticked.map(({ target }) => requestFor(target, 'install')),
      choice,
    );
}
