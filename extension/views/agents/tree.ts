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
import type { AgentStatus, Selection } from '../../../agents/setup/agent-status';
import { shortDuration } from '../../../pets/base/clock';
import { t } from '../../../pets/base/l10n';
import type { WindowServices } from '../../window/services';
import { type AgentRow, agentRow, isAbsent, partRow, projectRow } from './rows';

const GOOD = new ThemeColor('charts.green');
const ICONS: Record<AgentRow['look'], ThemeIcon> = {
  trouble: new ThemeIcon('warning', new ThemeColor('list.warningForeground')),
  connected: new ThemeIcon('pass-filled', GOOD),
  'set-up': new ThemeIcon('plug'),
  installed: new ThemeIcon('check', GOOD),
  'not-set-up': new ThemeIcon('circle-large-outline'),
  'not-installed': new ThemeIcon('circle-outline'),
  'not-found': new ThemeIcon('dash'),
  folder: new ThemeIcon('root-folder'),
};

const NOT_FOUND = 'not-found';
type Node = Selection | typeof NOT_FOUND;

/** Each agent holds its global parts, then a folder of parts for each project. Those not found are under one row. */
export class AgentsTree implements TreeDataProvider<Node>, Disposable {
  private readonly changed = new EventEmitter<void>();
  readonly onDidChangeTreeData = this.changed.event;
  private shownTimes = '';
  private wasFocused = true;
  private readonly owned: Disposable[];

  constructor(private readonly services: WindowServices) {
    const { setups } = services;
    const refresh = (): void => setups.refresh();
    const view = window.createTreeView('openpets.agents', { treeDataProvider: this });
    if (view.visible) setups.follow(true);
    this.owned = [
      view,
      this.changed,
      view.onDidChangeVisibility(({ visible }) => setups.follow(visible)),
      setups.changed.on(() => this.changed.fire()),
      services.setupChanged.on(refresh),
      services.model.changed.on(() => this.showTimes()),
      workspace.onDidChangeWorkspaceFolders(refresh),
      workspace.onDidGrantWorkspaceTrust(refresh),
      workspace.onDidChangeConfiguration(
        (change) => change.affectsConfiguration('openpets.agentCommands') && refresh(),
      ),
      // An agent may have been installed meanwhile, and not every disk tells of its changes.
      window.onDidChangeWindowState(({ focused }) => {
        if (focused && !this.wasFocused) refresh();
        this.wasFocused = focused;
      }),
    ];
  }

  async getChildren(parent?: Node): Promise<Node[]> {
    const statuses = await this.services.setups.latest();
    if (parent === NOT_FOUND) return this.agents(statuses, true).map(({ agent }) => ({ agent: agent.id }));
    if (!parent) {
      const present = this.agents(statuses, false).map(({ agent }) => ({ agent: agent.id }));
      return this.agents(statuses, true).length > 0 ? [...present, NOT_FOUND] : present;
    }
    if (parent.part) return [];
    const targets = targetsOf(statuses, parent.agent);
    const parts = targets.find(({ project }) => project === parent.project)?.parts ?? [];
    const projects = parent.project ? [] : targets.filter(({ project }) => project);
    return [
      ...parts.map(({ part }) => ({ ...parent, part })),
      ...projects.map(({ project }) => ({ ...parent, project })),
    ];
  }

  async getTreeItem(node: Node): Promise<TreeItem> {
    const row = this.rowOf(node, await this.services.setups.latest());
    if (!row) return new TreeItem('');
    const isLeaf = node !== NOT_FOUND && node.part !== undefined;
    return Object.assign(new TreeItem(row.label, isLeaf ? undefined : TreeItemCollapsibleState.Collapsed), {
      id: JSON.stringify(node),
      description: row.description,
      tooltip: row.tooltip,
      iconPath: ICONS[row.look],
      contextValue: node === NOT_FOUND ? 'group' : row.actions.join(' '),
    });
  }

  dispose(): void {
    for (const resource of this.owned) resource.dispose();
  }

  private agents(statuses: AgentStatus[], absent: boolean): AgentStatus[] {
    const { lastEvents } = this.services.model.view;
    return statuses.filter(
      ({ agent, project }) =>
        !project && isAbsent(targetsOf(statuses, agent.id), lastEvents[agent.id]) === absent,
    );
  }

  private rowOf(node: Node, statuses: AgentStatus[]): AgentRow | undefined {
    const { services } = this;
    if (node === NOT_FOUND) {
      const labels = this.agents(statuses, true).map(({ agent }) => agent.label);
      return { label: t('Not found'), description: labels.join(', '), look: 'not-found', actions: [] };
    }
    const targets = targetsOf(statuses, node.agent);
    const target = targets.find(({ project }) => project === node.project);
    const part = target?.parts.find((report) => report.part === node.part);
    if (!target || part) return part && partRow(services, part);
    if (target.project) return projectRow(target, target.project);
    const parts = targets.flatMap((status) => status.parts);
    return agentRow(services, target, parts, services.model.view.lastEvents[node.agent]);
  }

  private showTimes(): void {
    const times = Object.entries(this.services.model.view.lastEvents).map(
      ([agent, at]) => agent + shortDuration(Date.now() - at),
    );
    if (times.join() !== this.shownTimes) this.changed.fire();
    this.shownTimes = times.join();
  }
}

function targetsOf(statuses: AgentStatus[], agent: string): AgentStatus[] {
  return statuses.filter((status) => status.agent.id === agent);
}
