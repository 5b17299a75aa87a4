import { cpSync, existsSync } from 'node:fs';
import path from 'node:path';
import axe from 'axe-core';
import { chromium } from 'playwright-core';
import { addressOf, codeServerCommand, installVsix, SERVE_FLAGS } from '../../extension/dev/code-server';
import { CACHE } from '../../extension/dev/folders';
import { provideCodeServer } from '../../extension/dev/provision';
import { readJsonFile } from '../../pets/base/json-file';
import { discoveryOf } from '../support/hub';
import { allOf, provideBrowser } from '../support/provision';
import { COMPILE_CACHE, repeatUntil, until } from '../support/scratch';

export const provideEditor = () => allOf(provideCodeServer(), provideBrowser());

const SETTINGS = {
  'workbench.startupEditor': 'none',
  'workbench.secondarySideBar.defaultVisibility': 'hidden',
  'workbench.colorTheme': 'Default Dark Modern',
  'workbench.tips.enabled': false,
  'terminal.integrated.gpuAcceleration': 'off',
  'terminal.integrated.initialHint': false,
  'terminal.integrated.stickyScroll.enabled': false,
  'git.enabled': false,
  'telemetry.telemetryLevel': 'off',
};

/** In a remote window, which this is, the user's own settings do not count for these. */
const MACHINE_SETTINGS = { 'workbench.welcomePage.walkthroughs.openOnInstall': false };

/** The editor's other extensions, such as Emmet and TypeScript, would start in every window. */
function fewBuiltIns(scratch, { entry }) {
  const [all, few] = [
    path.join(entry, '../../../lib/vscode/extensions'),
    path.join(scratch.root, 'built-in'),
  ];
  for (const name of ['theme-defaults', 'theme-seti', 'markdown-basics'])
    cpSync(path.join(all, name), path.join(few, name), { recursive: true });
  return ['--builtin-extensions-dir', few];
}

/** Puts the editor's own command on the PATH, for the profile that `Editor.start` uses. */
export function linkEditorCommand(scratch, provided) {
  const { node, args } = codeServerCommand(provided, path.join(scratch.root, 'profile'), scratch.env);
  const command = [node, ...args].map((word) => `'${word}'`).join(' ');
  scratch.writeProgram(path.join(scratch.bin, 'code-server'), `EXTENSIONS_GALLERY={} exec ${command} "$@"`);
}

/** Real VS Code, as code-server on loopback, with the packaged extension installed. */
export class Editor {
  static async start(
    scratch,
    provided,
    { settings = {}, install = true, trusted = true, walkthrough = false, onLoad } = {},
  ) {
    const editor = Object.assign(new Editor(), {
      scratch,
      onLoad,
      profile: path.join(scratch.root, 'profile'),
    });
    editor.settings = { ...SETTINGS, ...settings };
    editor.configure(editor.settings);
    if (!walkthrough) editor.configure(MACHINE_SETTINGS, 'Machine');
    // The editor asks a login shell for its environment, and the system's profile would bring the real PATH back.
    for (const file of ['.profile', '.bashrc'])
      scratch.write(file, `PATH='${scratch.env.PATH}'\nPS1='\\W $ '\n`);
    const command = codeServerCommand(provided, editor.profile, scratch.env);
    if (install) installVsix(command);
    const flags = [
      ...fewBuiltIns(scratch, provided),
      ...SERVE_FLAGS,
      '--auth',
      'none',
      ...(trusted ? ['--disable-workspace-trust'] : []),
    ];
    editor.server = scratch.spawn(command.node, [...command.args, ...flags], {
      env: { ...command.env, ...COMPILE_CACHE },
    });
    const args = [
      '--disable-gpu',
      '--disable-quic',
      '--disable-background-networking',
      '--disable-component-update',
    ];
    [editor.address, editor.browser] = await Promise.all([
      addressOf(editor.server),
      chromium.launch({ executablePath: provided.browser, args, env: scratch.env }),
    ]);
    scratch.cleanUps.push(() => editor.close());
    return editor;
  }

  configure(settings, scope = 'User') {
    const file = path.join(this.profile, 'data', scope, 'settings.json');
    this.scratch.write(file, { ...readJsonFile(file, 1e6), ...settings });
  }

  /** Closes every window, and forgets their layout, their sessions and any setting that was changed since the start. */
  async reset() {
    await this.closeWindows();
    await this.context.close();
    this.context = undefined;
    for (const [scope, settings] of Object.entries({ User: this.settings, Machine: MACHINE_SETTINGS }))
      this.scratch.write(path.join(this.profile, 'data', scope, 'settings.json'), settings);
    await until(() => !discoveryOf(this.scratch), 'the hub to close');
    for (const folder of ['run', 'history', 'review'].map((name) => `.openpets-editor/${name}`))
      if (existsSync(this.scratch.path(folder))) await this.scratch.discard(folder);
  }

  async close() {
    await this.closeWindows();
    await this.browser.close();
  }

  /** Leaves a picture of each in `.cache/last-seen/`, to look at after a failure. */
  async closeWindows() {
    for (const [index, page] of (this.context?.pages() ?? []).entries()) {
      await page
        .screenshot({ path: path.join(CACHE, 'last-seen', `${index}.png`), timeout: 3000 })
        .catch(() => undefined);
      await page.close();
    }
  }

  async newPage(options = {}) {
    this.context ??= await this.browser.newContext({
      viewport: { width: 1280, height: 800 },
      // The server would compress the whole workbench for each window.
      extraHTTPHeaders: { 'accept-encoding': 'identity' },
      permissions: ['clipboard-read', 'clipboard-write'],
      ...options,
    });
    this.context.setDefaultTimeout(30_000);
    return this.context.newPage();
  }

  async openWindow(folder = this.scratch.project, options = {}) {
    const window = new EditorWindow(await this.newPage(options));
    if (this.onLoad) await window.page.addInitScript(this.onLoad);
    const kind = folder.endsWith('.code-workspace') ? 'workspace' : 'folder';
    await window.page.goto(`${this.address}/?${kind}=${encodeURIComponent(folder)}`);
    await window.statusBar.waitFor({ timeout: 90_000 });
    return window;
  }
}

export async function violationsIn(frame) {
  await frame.evaluate(axe.source);
  const { violations } = await frame.evaluate('axe.run()');
  return violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html).join()}`);
}

const KEY_REPEAT = { againMs: 2000, timeoutMs: 60_000 };

export class EditorWindow {
  constructor(page) {
    this.page = page;
    this.statusBar = page.locator('[id$=".openpets.pet"].statusbar-item');
    this.quickInput = page.locator('.quick-input-widget');
    this.toasts = page.locator('.notifications-toasts .notification-list-item');
    this.terminal = page.locator('.terminal-wrapper.active .xterm-rows');
  }

  /** The palette closes when anything else takes the focus, such as a view that is still opening; then it is opened again. */
  command(title) {
    const attempt = async () => {
      await this.page.keyboard.press('F1');
      await this.quickInput.locator('input[type="text"]').fill(`>${title}`, { timeout: 3000 });
      await this.row(title).click({ timeout: 5000 });
      return true;
    };
    return until(() => attempt().catch(() => false), `the command "${title}"`, 40_000);
  }

  row(text) {
    return this.quickInput.locator('.monaco-list-row:visible', { hasText: text }).first();
  }

  async pick(text) {
    await this.row(text).click();
  }

  /** The editor may do this by itself, when a webview had the focus before the first step of a command. */
  async takeFocusAway() {
    await this.statusBar.locator('a').first().focus();
    await this.page.evaluate(() => new Promise((resolve) => setTimeout(resolve)));
  }

  /** Picks from a later step of a command, which has to outlast a loss of the focus. */
  async pickNext(text) {
    await this.row(text).waitFor();
    await this.takeFocusAway();
    await this.pick(text);
  }

  /** A command's own list closes in the same way as the palette, and then the command is run again. */
  choose(title, text) {
    const attempt = () => this.command(title).then(() => this.row(text).click({ timeout: 5000 }));
    return until(
      () =>
        attempt().then(
          () => true,
          () => false,
        ),
      `"${text}" after "${title}"`,
      40_000,
    );
  }

  /** Accepts the list with this title as it is ticked. */
  async accept(title) {
    await this.quickInput.locator('.quick-input-title', { hasText: title }).waitFor();
    await this.takeFocusAway();
    await this.quickInput.getByRole('button', { name: 'OK', exact: true }).click();
  }

  toast(text) {
    return this.toasts.filter({ hasText: text });
  }

  /** The frame of one of our webviews, by something in it. */
  webview(selector = '.actor') {
    const holds = (frame) =>
      frame
        .locator(selector)
        .first()
        .isVisible()
        .catch(() => false);
    return until(
      async () => {
        for (const frame of this.page.frames().slice(1).reverse()) if (await holds(frame)) return frame;
        return undefined;
      },
      `a webview with ${selector}`,
      60_000,
    );
  }

  pane(title) {
    return this.page.locator('.pane', {
      has: this.page.locator('.pane-header .title', { hasText: new RegExp(`^${title}$`) }),
    });
  }

  /** An unread row ends in its dot, which the editor draws with a style. */
  rowsOf(title) {
    return this.pane(title)
      .locator('.monaco-list-row')
      .evaluateAll((rows) =>
        rows.map((row) => {
          const isUnread = getComputedStyle(
            row.querySelector('.monaco-icon-label'),
            '::after',
          ).content.includes('●');
          return `${row.textContent} ${isUnread ? '●' : ''}`.replace(/\s+/g, ' ').trim();
        }),
      );
  }

  untilRow(title, pattern, { timeout = undefined } = {}) {
    return until(
      async () => (await this.rowsOf(title)).some((row) => pattern.test(row)),
      async () => `${pattern} in ${await this.rowsOf(title)}`,
      timeout,
    );
  }

  /** The row of the session with exactly this name. */
  session(name) {
    const label = this.page.locator('.label-name').getByText(name, { exact: true });
    return this.pane('Sessions').locator('.monaco-list-row', { has: label });
  }

  /** The hover of the last row that was clicked would cover the next. */
  async clickSession(name, options = {}) {
    await this.page.mouse.move(700, 5);
    await this.session(name).click(options);
  }

  /** A menu ignores a click that comes right after it opens, but not a key. */
  async menu(session, entry) {
    await this.clickSession(session, { button: 'right' });
    await this.page.getByRole('menuitem', { name: entry }).hover();
    await this.page.keyboard.press('Enter');
  }

  /** Answers the box that asks for a name. One of ours has to outlast a loss of the focus. */
  async enter(text, { isOurs = true } = {}) {
    await this.quickInput.locator('.quick-input-message:visible', { hasText: 'Enter' }).waitFor();
    if (isOurs) await this.takeFocusAway();
    await this.quickInput.locator('input[type="text"]').fill(text);
    await this.page.keyboard.press('Enter');
  }

  async renameTerminal(name) {
    await this.command('Terminal: Rename...');
    await this.enter(name, { isOurs: false });
    await this.page.locator('.part.panel').getByText(name, { exact: true }).first().waitFor();
  }

  /** Toasts fade, but stay in the notification centre. */
  async notices() {
    await this.command('Notifications: Show Notifications');
    const centre = this.page.locator('.notifications-center.visible');
    await centre.waitFor();
    const texts = await centre.locator('.notification-list-item-message').allInnerTexts();
    await this.page.keyboard.press('Escape');
    return texts;
  }

  async useTheme(name) {
    await this.command('Preferences: Color Theme');
    await this.quickInput.getByPlaceholder('Select Color Theme').waitFor();
    await this.quickInput.locator('input[type="text"]').fill(name);
    await this.pick(name);
  }

  /** Unlike the browser's own reload, the editor's first saves its layout. */
  async reload() {
    await Promise.all([this.page.waitForEvent('load'), this.command('Developer: Reload Window')]);
    await this.statusBar.waitFor({ timeout: 90_000 });
  }

  async resizeSidebar(width) {
    const box = await this.page.locator('.part.sidebar').boundingBox();
    await this.page.mouse.move(box.x + box.width, 500);
    await this.page.mouse.down();
    await this.page.mouse.move(box.x + width, 500, { steps: 4 });
    await this.page.mouse.up();
  }

  async chooseFile(file) {
    await this.row('..').waitFor();
    await this.quickInput.locator('input[type="text"]').fill(file);
    await this.row(path.basename(file)).waitFor();
    await this.page.keyboard.press('Enter');
  }

  /** Types a prompt into an agent, and presses Enter once it shows. */
  async prompt(text, isTaken) {
    await this.page.locator('.terminal-wrapper.active textarea').focus();
    // Agents that ask for the kitty protocol would get typed capitals in lower case.
    await this.page.keyboard.insertText(text);
    await this.untilTerminal(new RegExp(text));
    await this.pressEnterUntil(isTaken);
  }

  /** An agent ignores an Enter that comes right after typing or a new dialog, so it is repeated until it has counted. */
  async pressEnterUntil(isTaken) {
    await this.page.locator('.terminal-wrapper.active textarea').focus();
    await repeatUntil(() => this.page.keyboard.press('Enter'), isTaken, 'Enter to count', KEY_REPEAT);
  }

  /** For a dialog that ignores keys for a moment after it opens. */
  pressUntil(key, pattern) {
    const isShown = async () => pattern.test(await this.terminalText());
    return repeatUntil(() => this.page.keyboard.press(key), isShown, `${key} to count`, KEY_REPEAT);
  }

  async status() {
    return (await this.statusBar.innerText()).trim();
  }

  untilStatus(pattern, timeoutMs = 30_000) {
    return until(
      async () => pattern.test(await this.status()),
      async () => `${pattern} in the status bar, not "${await this.status()}"`,
      timeoutMs,
    );
  }

  async newTerminal() {
    await this.page.evaluate(() =>
      document.querySelector('.terminal-wrapper.active')?.setAttribute('data-old', ''),
    );
    await this.command('Terminal: Create New Terminal');
    await this.page
      .locator('.terminal-wrapper.active:not([data-old]) .xterm-rows', { hasText: /[$#]/ })
      .waitFor();
  }

  async type(line) {
    await this.page.locator('.terminal-wrapper.active textarea').focus();
    await this.page.keyboard.type(line);
    await this.page.keyboard.press('Enter');
  }

  async terminalText() {
    return (await this.terminal.innerText()).replaceAll('\u00A0', ' ');
  }

  untilTerminal(pattern, timeoutMs = 60_000) {
    return until(
      async () => pattern.test(await this.terminalText()),
      async () => `${pattern} in:\n${await this.terminalText()}`,
      timeoutMs,
    );
  }

  /** Every headless page believes that it has the focus. */
  setFocused(isFocused) {
    return this.page.evaluate(
      `document.hasFocus = () => ${isFocused}; window.dispatchEvent(new Event('${isFocused ? 'focus' : 'blur'}'))`,
    );
  }
}
