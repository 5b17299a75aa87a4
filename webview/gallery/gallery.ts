import { button, element } from '../dom';
import { BrowseTab } from './browse';
import { lastPlace, post, remember } from './editor';
import { InstalledTab } from './installed';
import type { InstalledPets, ToGallery } from './messages';

class Gallery {
  readonly browse: BrowseTab;
  private readonly installed: InstalledTab;
  private readonly tabs: HTMLButtonElement[];
  private readonly search = element('input');
  private readonly panel = element('div', 'panel');
  private isBrowsing = lastPlace().isBrowsing;

  constructor(private installedPets: InstalledPets) {
    const { text } = installedPets;
    this.installed = new InstalledTab(installedPets);
    this.browse = new BrowseTab(installedPets);
    this.tabs = [text.installed, text.browse].map((label, index) =>
      button(label, () => this.open(index === 1), 'tab-button'),
    );
    const tablist = element('div', 'tabs', ...this.tabs);
    tablist.setAttribute('role', 'tablist');
    tablist.addEventListener('keydown', ({ key }) => {
      if (key !== 'ArrowLeft' && key !== 'ArrowRight') return;
      this.open(!this.isBrowsing);
      this.tabs[Number(this.isBrowsing)]?.focus();
    });
    this.panel.setAttribute('role', 'tabpanel');
    Object.assign(this.search, { type: 'search', placeholder: text.search, ariaLabel: text.search });
    this.search.value = lastPlace().query;
    this.search.addEventListener('input', () => this.draw());
    const additions = element(
      'div',
      'additions',
      button(text.import, () => post({ type: 'import' })),
      button(text.hatch, () => post({ type: 'hatch' }), 'action primary hatch'),
    );
    const toolbar = element('div', 'toolbar', tablist, this.search, additions);
    document.body.append(
      element('main', '', element('h1', 'announcer', document.title), toolbar, this.panel),
    );
  }

  update(installedPets: InstalledPets): void {
    this.installedPets = installedPets;
    if (installedPets.select) this.search.value = '';
    this.open(this.isBrowsing && !installedPets.select, installedPets.select);
  }

  private open(isBrowsing: boolean, select?: string): void {
    this.isBrowsing = isBrowsing;
    for (const [index, tab] of this.tabs.entries()) {
      const isOpen = index === Number(isBrowsing);
      Object.assign(tab, { role: 'tab', ariaSelected: String(isOpen), tabIndex: isOpen ? 0 : -1 });
      if (isOpen) this.panel.ariaLabel = tab.textContent;
    }
    const { node, grid } = isBrowsing ? this.browse : this.installed;
    if (this.panel.firstChild !== node) {
      this.panel.replaceChildren(node);
      grid.reveal();
    }
    if (isBrowsing) this.installed.rest();
    this.draw(select);
  }

  private draw(select?: string): void {
    remember({ isBrowsing: this.isBrowsing, query: this.search.value });
    if (this.isBrowsing) this.browse.show(this.installedPets, this.search.value.trim());
    else this.installed.show(this.installedPets, this.search.value.trim(), select);
  }
}

let gallery: Gallery | undefined;

window.addEventListener('message', ({ data }: MessageEvent<ToGallery>) => {
  if (data.type !== 'pets') return gallery?.browse.receive(data);
  gallery ??= new Gallery(data);
  gallery.update(data);
});
post({ type: 'ready' });
