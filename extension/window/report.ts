import { type Disposable, env, window, workspace } from 'vscode';
import { hasElapsed, SECOND } from '../../pets/base/clock';
import type { WindowReport } from '../hub/protocol';
import { projectFolders } from './projects';
import { raiseCommand } from './raise';
import type { WindowServices } from './services';

/** Not every keystroke is worth a report. */
const EDITOR_USE_GAP_MS = SECOND;

type Sources = Pick<WindowServices, 'model' | 'terminals' | 'editorUse' | 'petViews' | 'pushAddress'>;

/** What the hub must know about this window to route sessions to it. */
export class WindowReporter {
  private focusedAt = Date.now();
  private folders = projectFolders();
  private canRaise = false;
  private editorUsedAt: number | undefined;

  constructor(private readonly sources: Sources) {}

  current(): WindowReport {
    const { model, terminals, petViews, pushAddress } = this.sources;
    return {
      id: model.windowId,
      name: workspace.name ?? env.appName,
      pid: process.pid,
      folders: this.folders,
      terminals: terminals.reports,
      activeTerminal: terminals.activePid,
      terminalUsedAt: terminals.activeUsedAt,
      editorUsedAt: this.editorUsedAt,
      focused: window.state.focused,
      focusedAt: this.focusedAt,
      paused: model.settings.paused,
      speech: model.settings.speech,
      showsTeam: model.settings.stage === 'each',
      minTurnSeconds: model.settings['alerts.minTurnSeconds'],
      petVisible: petViews.isVisible,
      canRaise: this.canRaise,
      confirmsJumps: true,
      keepsHistory: model.settings['history.enabled'],
      reviewFolders: model.settings['review.enabled'] ? (workspace.isTrusted ? this.folders : []) : undefined,
      pushAfterSeconds: pushAddress.isSet ? model.settings['alerts.pushAfterSeconds'] : undefined,
    };
  }

  watch(onChange: (report: WindowReport) => void): Disposable[] {
    const { model, terminals, editorUse, petViews, pushAddress } = this.sources;
    let sent = '';
    const check = (): void => {
      const report = this.current();
      if (sent === JSON.stringify(report)) return;
      sent = JSON.stringify(report);
      onChange(report);
    };
    void raiseCommand().then((command) => {
      this.canRaise = command !== undefined;
      check();
    });
    return [
      model.changed.on(() => {
        terminals.followTitles(model.rows.some(({ elsewhere }) => !elsewhere));
        check();
      }),
      terminals.changed.on(check),
      editorUse.changed.on(() => {
        const matters = model.rows.some(
          ({ place }) => place?.terminal && place.terminal === terminals.activePid,
        );
        const reportedAt = this.editorUsedAt ?? 0;
        const isNews =
          reportedAt <= (terminals.activeUsedAt ?? 0) ||
          hasElapsed(reportedAt, EDITOR_USE_GAP_MS, editorUse.lastAt);
        if (!matters || !isNews) return;
        this.editorUsedAt = editorUse.lastAt;
        check();
      }),
      petViews.visibilityChanged.on(check),
      pushAddress.changed.on(check),
      workspace.onDidGrantWorkspaceTrust(check),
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
