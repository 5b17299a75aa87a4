import { l10n, type QuickPickItem, QuickPickItemKind, window, workspace } from 'vscode';
import { canBeProject, type PartStatus } from '../../../agents/setup/setup';
import { PetError } from '../../../pets/errors';
import { thisMachine } from '../../../pets/machine';
import { inform } from '../../views/notices';
import { projectFolders, type Workbench } from '../../workbench';
import { scopeName } from './names';
import { isOurs, parseSelection, type Surveyed, survey } from './survey';

/** A workspace that is not trusted could hold links and configs of anyone's making, so it is not even read. */
export function trustedProjects(): string[] {
  return workspace.isTrusted ? projectFolders().filter((folder) => canBeProject(thisMachine(), folder)) : [];
}

export function surveyWindow(workbench: Workbench): Promise<Surveyed[]> {
  return survey(workbench, trustedProjects(), workbench.model.settings.agentCommands);
}

interface Question {
  title: string;
  /** Which parts the action concerns; all, unless given. */
  concerns?(part: PartStatus): boolean;
  /** What to say when there are none. */
  none?: string;
}

/** The site that a command is about, with only the parts concerned. It asks when the argument leaves a choice. */
export async function chooseSite(
  workbench: Workbench,
  argument: unknown,
  { title, concerns = () => true, none }: Question,
): Promise<Surveyed | undefined> {
  const selection = parseSelection(argument);
  if (selection?.project && !trustedProjects().includes(selection.project)) {
    throw new PetError(
      'untrusted',
      l10n.t(
        'A project can only be set up while it is open and trusted. Trust the workspace, or connect the agent for all projects.',
      ),
    );
  }
  const isExact = selection?.project !== undefined || selection?.part !== undefined;
  const sites = (await surveyWindow(workbench))
    .filter(
      ({ agent, project }) =>
        !selection || (agent.id === selection.agent && (!isExact || project === selection.project)),
    )
    .map((site) => ({
      ...site,
      parts: site.parts.filter((part) => concerns(part) && part.part === (selection?.part ?? part.part)),
    }))
    .filter(({ parts }) => parts.length > 0);
  if (sites.length === 0 && none) inform(none);
  if (sites.length === 0 || (selection && sites.length === 1)) return sites[0];

  const section = (label: string, members: Surveyed[]): (QuickPickItem & { site?: Surveyed })[] => [
    ...(members.length > 0 ? [{ label, kind: QuickPickItemKind.Separator }] : []),
    ...members.map((site) => ({
      site,
      label: site.agent.label,
      description: scopeName(site) + (site.parts.some(isOurs) ? ` · ${l10n.t('set up')}` : ''),
    })),
  ];
  const items = [
    ...section(
      l10n.t('found'),
      sites.filter(({ detected }) => detected),
    ),
    ...section(
      l10n.t('not found'),
      sites.filter(({ detected }) => !detected),
    ),
  ];
  const placeHolder = workspace.isTrusted
    ? l10n.t('Which agent, and where?')
    : l10n.t('Which agent? Trust the workspace to set up one project only.');
  return (await window.showQuickPick(items, { title, placeHolder }))?.site;
}
