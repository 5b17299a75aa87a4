import path from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { CACHE } from '../../extension/dev/folders';
import { Editor } from '../editor/editor';
import { runHook } from '../support/hooks';
import { allOf, provideBrowser } from '../support/provision';
import { Scratch } from '../support/scratch';
import { describeWith } from '../support/testing';
import { provideRelease } from './provision';

/** The oldest that npm has above the extension's floor, and the newest. */
const RELEASES = [
  { vsCode: '1.103.2', codeServer: '4.103.2', nodejs: '22.22.3' },
  { vsCode: '1.139.1', codeServer: '4.139.1', nodejs: '24.16.0' },
];

for (const release of RELEASES) {
  const provided = allOf(provideRelease(release), provideBrowser());

  describeWith(`the VSIX in VS Code ${release.vsCode}`, provided, () => {
    const open = {};

    // The window is open once the extension has put its item in the status bar.
    beforeAll(async () => {
      open.home = new Scratch();
      open.window = await (await Editor.start(open.home, provided)).openWindow();
    });
    afterAll(async () => {
      const picture = path.join(CACHE, 'last-seen', `${release.vsCode}.png`);
      await open.window?.page.screenshot({ path: picture }).catch(() => undefined);
      await open.home.dispose();
    });

    it('activates, and draws the pet', async () => {
      await open.window.command('OpenPets: Show Pet');
      const sheet = (await open.window.webview()).locator('.sprite[data-cell] .sheet:visible');
      await expect
        .poll(() => sheet.evaluate((image) => image.naturalWidth), { timeout: 30_000 })
        .toBeGreaterThan(0);
    });

    it('runs in that very version', async () => {
      await open.window.newTerminal();
      await open.window.type('echo "version $TERM_PROGRAM_VERSION."');
      await open.window.untilTerminal(/version \d/);
      expect(await open.window.terminal.innerText()).toContain(`${release.vsCode}.`);
    });

    it('shows the wait that a hook tells of', async () => {
      const { home, window } = open;
      await runHook(home, { hook_event_name: 'PermissionRequest', tool_name: 'Bash', cwd: home.project });
      await window.untilStatus(/1 waiting/);
      await window.toast('is waiting for your approval').waitFor();
    });

    it('shows in a bubble what is said in its terminal', async () => {
      const { window } = open;
      await window.command('OpenPets: Show Pet');
      await window.newTerminal();
      await window.type('openpets say "Hello from here"');
      await (await window.webview()).locator('.bubble', { hasText: 'Hello from here' }).waitFor();
    });
  });
}
