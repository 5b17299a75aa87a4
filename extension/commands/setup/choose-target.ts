import { type QuickPickItem, QuickPickItemKind, window, workspace } from 'vscode';
import { type AgentStatus, parseSelection } from '../../../agents/setup/agent-status';
import { isSetUp } from '../../../agents/setup/findings';
import type { PartStatus } from '../../../agents/setup/setup';
import { PetError } from '../../../pets/base/errors';
import { t } from '../../../pets/base/l10n';
import { isSamePath } from '../../../pets/base/paths';
import { scopeName } from '../../views/agents/text';
import { inform } from '../../views/notices';
import { trustedProjects } from '../../window/projects';
import type { WindowServices } from '../../window/services';

interface Question {
  title: string;
  /** Which parts the action concerns; all, unless given. */
  concerns?(part: PartStatus): boolean;
  /** What to say when there are none. */
  none?: string;
}

/** The target that a command is about, with only the parts concerned. It asks when the argument leaves a choice. */
export async function chooseTarget(
  services: WindowServices,
  argument: unknown,
  { title, concerns = () => true, none }: Question,
): Promise<AgentStatus | undefined> {
  const selection = parseSelection(argument);
  if (selection?.project && !trustedProjects().includes(selection.project)) {
    throw new PetError(
      'untrusted',
      t(
        'A project can only be set up while it is open and trusted. Trust the workspace, or connect the agent for all projects.',
      ),
    );
  }
  const isExact = selection?.project !== undefined || selection?.part !== undefined;
  const targets = (await services.setups.current())
    .filter(
      ({ agent, project }) =>
        !selection || (agent.id === selection.agent && (!isExact || isSamePath(project, selection.project))),
    )
    .map((target) => ({
      ...target,
      parts: target.parts.filter((part) => concerns(part) && part.part === (selection?.part ?? part.part)),
    }))
    .filter(({ parts }) => parts.length > 0);
  if (targets.length === 0 && none) inform(none);
  if (targets.length === 0 || (selection && targets.length === 1)) return targets[0];

  const section = (label: string, members: AgentStatus[]): (QuickPickItem & { target?: AgentStatus })[] => [
    ...(members.length > 0 ? [{ label, kind: QuickPickItemKind.Separator }] : []),
    ...members.map((target) => ({
      target,
      label: target.agent.label,
      description: scopeName(target) + (target.parts.some(isSetUp) ? ` · ${t('set up')}` : ''),
    })),
  ];
  const items = [
    ...section(
      t('found'),
      targets.filter(({ detected }) => detected),
    ),
    ...section(
      t('not found'),
      targets.filter(({ detected }) => !detected),
    ),
  ];
  const placeHolder = workspace.isTrusted
    ? t('Which agent, and where?')
    : t('Which agent? Trust the workspace to set up one project only.');
  return (await window.showQuickPick(items, { title, placeHolder }))?.target;
}
