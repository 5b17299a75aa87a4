import { realpath } from 'node:fs/promises';
import { type Disposable, type Terminal, type TerminalShellExecution, window } from 'vscode';
import { programsIn } from '../../agents/payloads/program-names';
import { AGENTS } from '../../agents/registry';
import { Signal } from '../../pets/base/signal';
import type { TerminalReport } from '../hub/protocol';

/** This window's terminals by process id, and which agent's command is running in each. Command lines are not kept. */
export class Terminals implements Disposable {
  readonly changed = new Signal();
  private readonly known = new Map<Terminal, TerminalReport>();
  private readonly running = new WeakMap<Terminal, TerminalShellExecution>();
  private readonly listeners = [
    window.onDidOpenTerminal((terminal) => this.note(terminal)),
    window.onDidCloseTerminal((terminal) => this.known.delete(terminal) && this.changed.fire()),
    window.onDidChangeActiveTerminal(() => this.changed.fire()),
    // A terminal that is relaunched gets a new process, and only this tells of it.
    window.onDidChangeTerminalShellIntegration(({ terminal }) =>
      this.note(terminal, this.known.get(terminal)?.agent),
    ),
    window.onDidStartTerminalShellExecution(({ terminal, execution }) => this.started(terminal, execution)),
    window.onDidEndTerminalShellExecution(
      ({ terminal }) => this.running.delete(terminal) && this.note(terminal),
    ),
  ];

  constructor() {
    for (const terminal of window.terminals) void this.note(terminal);
  }

  get reports(): TerminalReport[] {
    return [...this.known.values()];
  }

  get activePid(): number | undefined {
    return window.activeTerminal && this.known.get(window.activeTerminal)?.pid;
  }

  find(pid: number | undefined): Terminal | undefined {
    return [...this.known].find(([, report]) => report.pid === pid)?.[0];
  }

  dispose(): void {
    for (const listener of this.listeners) listener.dispose();
  }

  private async started(terminal: Terminal, execution: TerminalShellExecution): Promise<void> {
    const programs = programsIn(execution.commandLine.value);
    const agent = AGENTS.find(({ command }) => programs.includes(command));
    if (!agent) return;
    this.running.set(terminal, execution);
    const since = Date.now();
    const cwd = execution.cwd && (await realpath(execution.cwd.fsPath).catch(() => undefined));
    await this.note(terminal, { id: agent.id, cwd, since });
  }

  private async note(terminal: Terminal, agent?: TerminalReport['agent']): Promise<void> {
    const pid = await terminal.processId;
    if (!pid || pid < 0 || !window.terminals.includes(terminal)) return;
    this.known.set(terminal, { pid, agent: this.running.has(terminal) ? agent : undefined });
    this.changed.fire();
  }
}
