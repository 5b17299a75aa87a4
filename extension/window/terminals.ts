import { realpath } from 'node:fs/promises';
import { type Disposable, type Terminal, type TerminalShellExecution, window, workspace } from 'vscode';
import { programsIn } from '../../agents/payloads/program-names';
import { agentAmong } from '../../agents/registry';
import { Alarm } from '../../pets/base/alarm';
import { hasElapsed, SECOND } from '../../pets/base/clock';
import { Signal } from '../../pets/base/signal';
import type { TerminalReport } from '../hub/protocol';
import { TerminalName, type TitleSettings } from './terminal-name';

/** After a reload the editor makes its terminals active by itself, as it brings them back. */
const RESTORING_MS = 3 * SECOND;

/** No event tells of a new title. */
const TITLE_POLL_MS = SECOND;

function titleSettings(terminal: Terminal): TitleSettings {
  const tabs = workspace.getConfiguration('terminal.integrated.tabs');
  return {
    template: tabs.get('title'),
    showsAgentTitles: tabs.get('allowAgentCliTitle') === true,
    reportsCommands: terminal.shellIntegration !== undefined,
  };
}

/** This window's terminals by process id, and which agent's command is running in each. Command lines are not kept. */
export class Terminals implements Disposable {
  readonly changed = new Signal();
  private readonly known = new Map<Terminal, TerminalReport>();
  private readonly running = new WeakMap<Terminal, NonNullable<TerminalReport['agent']>>();
  private readonly openedAt = new WeakMap<Terminal, number>();
  private readonly usedAt = new WeakMap<Terminal, number>();
  private readonly names = new WeakMap<Terminal, TerminalName>();
  private readonly lentNames = new WeakMap<Terminal, string | undefined>();
  private readonly titles = new Alarm(() => this.readTitles());
  private hasSessions = false;
  private readonly listeners = [
    window.onDidOpenTerminal((terminal) => this.opened(terminal)),
    window.onDidCloseTerminal((terminal) => this.known.delete(terminal) && this.changed.fire()),
    window.onDidChangeActiveTerminal((terminal) => this.activated(terminal)),
    // A terminal that is relaunched gets a new process, and only this tells of it.
    window.onDidChangeTerminalShellIntegration(({ terminal }) => this.note(terminal)),
    window.onDidStartTerminalShellExecution(({ terminal, execution }) => this.started(terminal, execution)),
    window.onDidEndTerminalShellExecution(({ terminal }) => this.ended(terminal)),
  ];

  constructor() {
    for (const terminal of window.terminals) this.opened(terminal);
  }

  get reports(): TerminalReport[] {
    return [...this.known].map(([terminal, report]) => ({
      ...report,
      name: this.names.get(terminal)?.name ?? this.lentNames.get(terminal),
    }));
  }

  get activePid(): number | undefined {
    return window.activeTerminal && this.known.get(window.activeTerminal)?.pid;
  }

  /** When the user last went to the active terminal, or started a command in it. */
  get activeUsedAt(): number | undefined {
    return window.activeTerminal && this.usedAt.get(window.activeTerminal);
  }

  show(terminal: Terminal): void {
    terminal.show();
    this.used(terminal);
  }

  /** The editor tells only of the commands that a shell's prompt starts, so whoever starts one in another way says so. */
  async runsAgent(terminal: Terminal, id: string, folder: string | undefined): Promise<void> {
    const agent: TerminalReport['agent'] = { id, since: Date.now() };
    this.running.set(terminal, agent);
    agent.cwd = folder && (await realpath(folder).catch(() => undefined));
    await this.note(terminal);
  }

  /** For the terminal's session, as if the user had named the terminal. */
  lendName(terminal: Terminal, name: string | undefined): void {
    this.lentNames.set(terminal, name);
  }

  find(pid: number | undefined): Terminal | undefined {
    return [...this.known].find(([, report]) => report.pid === pid)?.[0];
  }

  /** Titles are only followed while they can name a session. */
  followTitles(hasSessions: boolean): void {
    const isNew = hasSessions && !this.hasSessions;
    this.hasSessions = hasSessions;
    if (isNew) this.titles.setIn(0);
  }

  dispose(): void {
    this.titles.dispose();
    for (const listener of this.listeners) listener.dispose();
  }

  private opened(terminal: Terminal): void {
    this.openedAt.set(terminal, Date.now());
    const name = new TerminalName(terminal.creationOptions.name);
    name.note(terminal.name, titleSettings(terminal), Date.now());
    this.names.set(terminal, name);
    void this.note(terminal);
  }

  private readTitles(): void {
    const now = Date.now();
    let [hasChanged, goesOn] = [false, this.hasSessions];
    for (const terminal of window.terminals) {
      const follower = this.names.get(terminal);
      const before = follower?.name;
      follower?.note(terminal.name, titleSettings(terminal), now);
      hasChanged ||= follower?.name !== before;
      goesOn ||= follower?.isChanging(now) === true;
    }
    if (goesOn) this.titles.ensureIn(TITLE_POLL_MS);
    if (hasChanged) this.changed.fire();
  }

  private ended(terminal: Terminal): void {
    this.names.get(terminal)?.commandEnded(titleSettings(terminal), Date.now());
    if (this.running.delete(terminal)) void this.note(terminal);
  }

  private activated(terminal: Terminal | undefined): void {
    const openedAt = terminal && this.openedAt.get(terminal);
    if (openedAt && hasElapsed(openedAt, RESTORING_MS, Date.now())) this.used(terminal);
    else this.changed.fire();
  }

  private used(terminal: Terminal): void {
    this.usedAt.set(terminal, Date.now());
    this.changed.fire();
  }

  private async started(terminal: Terminal, execution: TerminalShellExecution): Promise<void> {
    const programs = programsIn(execution.commandLine.value);
    this.names.get(terminal)?.commandStarted(programs, terminal.name, titleSettings(terminal), Date.now());
    this.titles.ensureIn(TITLE_POLL_MS);
    this.used(terminal);
    const agent = agentAmong(programs);
    if (agent) await this.runsAgent(terminal, agent.id, execution.cwd?.fsPath);
  }

  private async note(terminal: Terminal): Promise<void> {
    const pid = await terminal.processId;
    if (!pid || pid < 0 || !window.terminals.includes(terminal)) return;
    this.known.set(terminal, { pid, agent: this.running.get(terminal) });
    this.changed.fire();
  }
}
