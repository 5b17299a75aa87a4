import {
  commands,
  type Disposable,
  type Event,
  env,
  Uri,
  ViewColumn,
  type WebviewPanel,
  type WebviewView,
  window,
} from 'vscode';
import { t } from '../../../pets/base/l10n';
import type { Machine } from '../../../pets/base/machine';
import { Signal } from '../../../pets/base/signal';
import { FIRST_PET } from '../../../pets/pet';
import type { Chime, FromStage, StageView, ToStage } from '../../../webview/stage/messages';
import type { WindowModel } from '../../window/model';
import { asNotice } from '../escape';
import { WebviewPage } from '../webview-page';
import { actorKeyOf, actorsOf, stageText } from './actors';
import { playInOne, type Silence } from './page-sound';

const SIDEBAR_VIEW = 'openpets.pet';
const PANEL_TYPE = 'openpets.petTab';

type Surface = WebviewView | WebviewPanel;

/** The pet's two homes: the sidebar, and an editor tab. Both draw the same stage. */
export class PetViews implements Disposable {
  readonly visibilityChanged = new Signal();
  /** The editor discards a hidden page, but in a remote window the sound needs one. It asks only once. */
  readonly staysAliveHidden: boolean;
  private readonly surfaces = new Set<Surface>();
  private readonly owned: Disposable[];
  private readonly reportedUnreadable = new Set<string>();
  private panel: WebviewPanel | undefined;

  constructor(
    private readonly extension: Uri,
    private readonly machine: Machine,
    private readonly model: WindowModel,
  ) {
    this.staysAliveHidden = Boolean(env.remoteName) && model.settings['alerts.sound'];
    this.owned = [
      window.registerWebviewViewProvider(
        SIDEBAR_VIEW,
        {
          resolveWebviewView: (view) => this.attach(view, view.onDidChangeVisibility),
        },
        { webviewOptions: { retainContextWhenHidden: this.staysAliveHidden } },
      ),
      window.registerWebviewPanelSerializer(PANEL_TYPE, {
        deserializeWebviewPanel: async (panel) => this.adopt(panel),
      }),
    ];
  }

  get isVisible(): boolean {
    return [...this.surfaces].some(({ visible }) => visible);
  }

  get isTabActive(): boolean {
    return this.panel?.active === true;
  }

  async show(): Promise<void> {
    if (!this.panel?.visible) await commands.executeCommand(`${SIDEBAR_VIEW}.focus`);
  }

  openTab(): void {
    if (this.panel) this.panel.reveal();
    else
      this.adopt(
        window.createWebviewPanel(PANEL_TYPE, 'OpenPets', ViewColumn.Active, {
          retainContextWhenHidden: this.staysAliveHidden,
        }),
      );
  }

  /** Gives the reason when no page could play it. */
  play(chime: Chime): Promise<Silence | undefined> {
    const pages = [...this.surfaces].filter((surface) => this.hasPage(surface)).map(({ webview }) => webview);
    return playInOne(pages, chime);
  }

  dispose(): void {
    for (const resource of this.owned) resource.dispose();
  }

  /** A tab that a reload brought back keeps the options that it was made with. */
  private hasPage(surface: Surface): boolean {
    const isKept = 'options' in surface ? surface.options.retainContextWhenHidden : this.staysAliveHidden;
    return surface.visible || isKept === true;
  }

  private adopt(panel: WebviewPanel): void {
    this.panel = panel;
    panel.iconPath = Uri.joinPath(this.extension, 'dist', 'media', 'icon.png');
    panel.onDidDispose(() => {
      if (this.panel === panel) this.panel = undefined;
    });
    this.attach(panel, panel.onDidChangeViewState);
  }

  private attach(surface: Surface, onVisibility: Event<unknown>): void {
    const page = new WebviewPage(surface.webview, this.extension, this.machine, 'stage', 'OpenPets');
    let sent = '';
    const draw = (): void => {
      const message: ToStage = { type: 'stage', stage: this.stageOn(page, surface.visible) };
      if (!this.hasPage(surface) || sent === JSON.stringify(message)) return;
      sent = JSON.stringify(message);
      void surface.webview.postMessage(message);
    };
    const listeners = [
      this.model.changed.on(draw),
      onVisibility(() => {
        draw();
        this.visibilityChanged.fire();
      }),
      surface.webview.onDidReceiveMessage((message: FromStage) => {
        if (message.type === 'go-to') this.goTo(message.actor);
        if (message.type === 'list') void commands.executeCommand('openpets.revealSession');
        if (message.type === 'unreadable') this.reportUnreadable(message.pet);
        if (message.type === 'ready') sent = '';
        draw();
      }),
    ];
    surface.onDidDispose(() => {
      for (const listener of listeners) listener.dispose();
      this.surfaces.delete(surface);
      this.visibilityChanged.fire();
    });
    this.surfaces.add(surface);
    this.visibilityChanged.fire();
  }

  private stageOn(page: WebviewPage, isVisible: boolean): StageView {
    const { model } = this;
    const { size, motion } = model.settings;
    return {
      // An empty stage has no timers, so a page that is kept for its sound costs nothing.
      actors: isVisible ? actorsOf(model, (pet) => page.artOf(pet, model.petsGeneration), Date.now()) : [],
      size,
      motion,
      paused: model.isPaused,
      props: page.props,
      fallbackArt: page.artOf(FIRST_PET, 0),
      text: stageText(),
    };
  }

  private goTo(actor: string): void {
    const session = this.model.onStage.find((role) => actorKeyOf(role) === actor)?.session;
    if (session && !this.model.settings.paused)
      void commands.executeCommand('openpets.revealSession', session);
  }

  private reportUnreadable(pet: string): void {
    if (this.reportedUnreadable.has(pet)) return;
    this.reportedUnreadable.add(pet);
    void window.showWarningMessage(
      asNotice(t('The image of the pet "{0}" is damaged, so another stands in. Import the pack again.', pet)),
    );
  }
}
