import {
  commands,
  type Disposable,
  type Event,
  Uri,
  ViewColumn,
  type WebviewPanel,
  type WebviewView,
  window,
} from 'vscode';
import { t } from '../../pets/base/l10n';
import type { Machine } from '../../pets/base/machine';
import { Signal } from '../../pets/base/signal';
import { FIRST_PET } from '../../pets/pet';
import type { FromStage, StageView, ToStage } from '../../webview/messages';
import type { WindowModel } from '../window/model';
import { actorKeyOf, actorsOf, stageText } from './actors';
import { asNotice } from './escape';
import { WebviewPage } from './webview-page';

const SIDEBAR_VIEW = 'openpets.pet';
const PANEL_TYPE = 'openpets.petTab';

type Surface = WebviewView | WebviewPanel;

/** The pet's two homes: the sidebar, and an editor tab. Both draw the same stage. */
export class PetViews implements Disposable {
  readonly visibilityChanged = new Signal();
  private readonly surfaces = new Set<Surface>();
  private readonly owned: Disposable[];
  private readonly reportedUnreadable = new Set<string>();
  private panel: WebviewPanel | undefined;

  constructor(
    private readonly extension: Uri,
    private readonly machine: Machine,
    private readonly model: WindowModel,
  ) {
    this.owned = [
      window.registerWebviewViewProvider(SIDEBAR_VIEW, {
        resolveWebviewView: (view) => this.attach(view, view.onDidChangeVisibility),
      }),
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
    else this.adopt(window.createWebviewPanel(PANEL_TYPE, 'OpenPets', ViewColumn.Active));
  }

  dispose(): void {
    for (const resource of this.owned) resource.dispose();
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
      const message: ToStage = { type: 'stage', stage: this.stageOn(page) };
      if (!surface.visible || sent === JSON.stringify(message)) return;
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

  private stageOn(page: WebviewPage): StageView {
    const { model } = this;
    const { size, motion } = model.settings;
    return {
      actors: actorsOf(model, (pet) => page.artOf(pet, model.petsGeneration), Date.now()),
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
