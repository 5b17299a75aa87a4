import path from 'node:path';
import {
  type Disposable,
  EventEmitter,
  ThemeColor,
  ThemeIcon,
  type TreeDataProvider,
  TreeItem,
  TreeItemCollapsibleState,
  window,
  workspace,
} from 'vscode';
import type { AgentStatus, Selection } from '../../agents/setup/agent-status';
import { describeProblem, isOurs, isOutdated, isReplaceable } from '../../agents/setup/findings';
import type { PartStatus } from '../../agents/setup/setup';
import { shortDuration } from '../../pets/base/clock';
import { t } from '../../pets/base/l10n';
import { trustedProjects } from '../window/projects';
import type { WindowServices } from '../window/services';
import { asLabel } from './escape';
import { partName, partPurpose, shortPath, statusName } from './setup-wording';

const GOOD = new ThemeColor('charts.green');
const TROUBLE = new ThemeIcon('warning', new ThemeColor('list.warningForeground'));

const isTroubled = (part: PartStatus): boolean => Boolean(part.problem || part.caveat) || isOutdated(part);

/** The words that the menus' `when` clauses look for. */
function actionsFor(parts: PartStatus[]): string[] {
  const isMissing = !parts.some(isOurs) && parts.some(({ status }) => status === 'not-installed');
  const actions = {
    connect: isMissing,
    repair: parts.some(isOutdated),
    replace: parts.some(isReplaceable),
    disconnect: parts.some(isOurs),
  };
  return Object.entries(actions).flatMap(([action, applies]) => (applies ? action : []));
}

/** Each agent holds its global parts, then a folder of parts for each project. */
export class AgentsTree implements TreeDataProvider<Selection>, Disposable {
  private readonly changed = new EventEmitter<void>();
  readonly onDidChangeTreeData = this.changed.event;
  private statuses: Promise<AgentStatus[]> | undefined;
  private shownTimes = '';
  private wasFocused = true;
  private readonly owned: Disposable[];

  constructor(private readonly services: WindowServices) {
    const refresh = (): void => this.refresh();
    this.owned = [
      this.changed,
      services.setupChanged.on(refresh),
      services.model.changed.on(() => this.showTimes()),
      workspace.onDidChangeWorkspaceFolders(refresh),
      workspace.onDidGrantWorkspaceTrust(refresh),
      workspace.onDidChangeConfiguration(
        (change) => change.affectsConfiguration('openpets.agentCommands') && refresh(),
      ),
      // Another tool may have rewritten a config while the user was away.
      window.onDidChangeWindowState(({ focused }) => {
        if (focused && !this.wasFocused) refresh();
        this.wasFocused = focused;
      }),
    ];
  }

  refresh(): void {
    this.statuses = undefined;
    this.changed.fire();
  }

  async getChildren(parent?: Selection): Promise<Selection[]> {
    const targets = await this.targetsOf(parent?.agent);
    if (!parent) return targets.filter(({ project }) => !project).map(({ agent }) => ({ agent: agent.id }));
    if (parent.part) return [];
    const parts = targets.find(({ project }) => project === parent.project)?.parts ?? [];
    const projects = parent.project ? [] : targets.filter(({ project }) => project);
    return [
      ...parts.map(({ part }) => ({ ...parent, part })),
      ...projects.map(({ project }) => ({ ...parent, project })),
    ];
  }

  async getTreeItem(node: Selection): Promise<TreeItem> {
    const targets = await this.targetsOf(node.agent);
    const target = targets.find(({ project }) => project === node.project);
    const part = target?.parts.find((report) => report.part === node.part);
    if (!target) return new TreeItem('');
    const item = part
      ? this.partItem(target, part)
      : target.project
        ? projectItem(target, target.project)
        : this.agentItem(target, targets);
    return Object.assign(item, { id: JSON.stringify(node) });
  }

  dispose(): void {
    for (const resource of this.owned) resource.dispose();
  }

  private async targetsOf(agent: string | undefined): Promise<AgentStatus[]> {
    const { services } = this;
    // The setup engine first runs when this view is opened, not during activation.
    const { agentStatuses } = await import('../../agents/setup/agent-status');
    this.statuses ??= agentStatuses(services, trustedProjects(), services.model.settings.agentCommands);
    return (await this.statuses).filter((target) => agent === undefined || target.agent.id === agent);
  }

  private showTimes(): void {
    if (!this.statuses) return;
    const times = Object.entries(this.services.model.view.lastEvents).map(
      ([agent, at]) => agent + shortDuration(Date.now() - at),
    );
    if (times.join() !== this.shownTimes) this.changed.fire();
    this.shownTimes = times.join();
  }

  /** Files alone never make an agent "connected": an event must have come from it. */
  private agentItem({ agent, detected }: AgentStatus, targets: AgentStatus[]): TreeItem {
    const parts = targets.flatMap((target) => target.parts);
    const lastEvent = this.services.model.view.lastEvents[agent.id];
    const isSetUp = parts.some(isOurs);
    const ago = lastEvent === undefined ? undefined : shortDuration(Date.now() - lastEvent);
    const heard = ago ? t('{0} ago', ago) : t('just now');
    const item = new TreeItem(agent.label, TreeItemCollapsibleState.Collapsed);
    if (!isSetUp)
      item.description =
        (detected ? t('Not set up') : t('Not found')) +
        (ago === undefined ? '' : ` · ${t('last event {0}', heard)}`);
    else item.description = ago === undefined ? t('Set up, no event yet') : `${t('Connected')} · ${heard}`;
    item.tooltip = [
      agent.label,
      item.description,
      ...(isSetUp && ago === undefined ? [agent.setup.nextStep()] : []),
    ].join('\n');
    const icon = !isSetUp
      ? new ThemeIcon(detected ? 'circle-large-outline' : 'dash')
      : ago === undefined
        ? new ThemeIcon('plug')
        : new ThemeIcon('pass-filled', GOOD);
    item.iconPath = parts.some(isTroubled) ? TROUBLE : icon;
    item.contextValue = ['target', ...actionsFor(parts)].join(' ');
    return item;
  }

  private partItem({ project }: AgentStatus, part: PartStatus): TreeItem {
    const item = new TreeItem(partName(part.part));
    const where = part.problem && `${path.basename(part.file)}${part.line ? `:${part.line}` : ''}`;
    item.description = [statusName(part.status), where, part.pet].filter(Boolean).join(' · ');
    const explanation = part.problem
      ? describeProblem(this.services, part)
      : (part.caveat ?? partPurpose(part.part));
    item.tooltip = `${shortPath(this.services.machine, part.file, project)}\n${asLabel(explanation)}`;
    item.iconPath = isTroubled(part)
      ? TROUBLE
      : part.status === 'installed'
        ? new ThemeIcon('check', GOOD)
        : new ThemeIcon('circle-outline');
    item.contextValue = [...actionsFor([part]), ...(part.status === 'not-installed' ? [] : ['file'])].join(
      ' ',
    );
    return item;
  }
}

function projectItem({ parts }: AgentStatus, project: string): TreeItem {
  const item = new TreeItem(asLabel(path.basename(project)), TreeItemCollapsibleState.Collapsed);
  item.description = parts.some(isOurs) ? t('set up for this project') : t('no setup of its own');
  item.iconPath = parts.some(isTroubled) ? TROUBLE : new ThemeIcon('root-folder');
  item.contextValue = ['target', ...actionsFor(parts)].join(' ');
  return item;
}
