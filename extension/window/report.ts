import { commands, type Disposable, env, window, workspace } from 'vscode';
import type { WindowReport } from '../hub/protocol';
import { projectFolders } from './projects';
import type { WindowServices } from './services';

export const FOCUS_WINDOW_COMMAND = 'workbench.action.focusWindow';

type Sources = Pick<WindowServices, 'model' | 'terminals' | 'petViews'>;

/** What the hub must know about this window to route sessions to it. */
export class WindowReporter {
  private focusedAt = Date.now();
  private folders = projectFolders();
  private canRaise = false;

  constructor(private readonly sources: Sources) {}

  current(): WindowReport {
    const { model, terminals, petViews } = this.sources;
    return {
      id: model.windowId,
      name: workspace.name ?? env.appName,
      pid: process.pid,
      folders: this.folders,
      terminals: terminals.reports,
      activeTerminal: terminals.activePid,
      focused: window.state.focused,
      focusedAt: this.focusedAt,
      paused: model.settings.paused,
      speech: model.settings.speech,
      minTurnSeconds: model.settings['alerts.minTurnSeconds'],
      petVisible: petViews.isVisible,
      canRaise: this.canRaise,
    };
  }

  watch(onChange: (report: WindowReport) => void): Disposable[] {
    const { model, terminals, petViews } = this.sources;
    let sent = '';
    const check = (): void => {
      const report = this.current();
      if (sent === JSON.stringify(report)) return;
      sent = JSON.stringify(report);
      onChange(report);
    };
    void commands.getCommands(true).then((available) => {
      this.canRaise = available.includes(FOCUS_WINDOW_COMMAND);
      check();
    });
    return [
      model.changed.on(check),
      terminals.changed.on(check),
      petViews.visibilityChanged.on(check),
      window.onDidChangeWindowState(({ focused }) => {
        if (focused) this.focusedAt = Date.now();
        check();
      }),
      workspace.onDidChangeWorkspaceFolders(() => {
        this.folders = projectFolders();
        check();
      }),
    ];
  }
}
