import { existsSync, truncateSync } from 'node:fs';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { holdRoute, serveCatalog } from '../support/catalog-server';
import { sendEvent } from '../support/hub';
import { colouredPack, packFiles, writePack, zipOf } from '../support/packs';
import { Scratch, until } from '../support/scratch';
import { describeWith } from '../support/testing';
import { Editor, provideEditor, violationsIn } from './editor';

const provided = provideEditor();

describeWith('pet packs in real VS Code', provided, () => {
  const home = new Scratch();
  const open = {};
  const onStage = () =>
    open.stage
      .locator('.actor')
      .evaluateAll((actors) => actors.map(({ dataset }) => `${dataset.pet} ${dataset.reaction}`).join());
  const untilStage = (wanted) => until(async () => (await onStage()) === wanted, onStage);
  const button = (name) => open.gallery.getByRole('button', { name, exact: true });
  const answer = (toast, name) => open.window.toast(toast).getByRole('button', { name, exact: true }).click();
  const importZip = async (files) => {
    await open.window.command('OpenPets: Import Pet');
    await open.window.chooseFile(home.write('tofu.zip', await zipOf(files, 'tofu/')));
  };
  const showGallery = async () => {
    await open.window.command('OpenPets: Open Pet Gallery');
    open.gallery = await open.window.webview('.toolbar');
  };
  const place = async () => [
    await open.gallery.getByRole('tab', { selected: true }).innerText(),
    await open.gallery.getByRole('searchbox').inputValue(),
  ];

  beforeAll(async () => {
    open.catalog = await serveCatalog(home, ['mochi', 'dango']);
    open.editor = await Editor.start(home, provided);
    open.window = await open.editor.openWindow();
    open.stage = await open.window.webview();
  });
  afterAll(() => home.dispose());

  it('explains that there is no pet to remove', async () => {
    await open.window.command('OpenPets: Remove Pet');
    await answer('There is no pet to remove', 'OK');
  });

  it('imports a zip from the palette, and makes it the pet', async () => {
    await importZip(await packFiles({ description: '<i>soft</i>' }));
    await answer('Tofu is installed', 'Set as default');
    await untilStage('tofu idle');
    await until(() => open.stage.locator('.sheet').evaluate(({ naturalWidth }) => naturalWidth === 384));
    await open.window.choose('OpenPets: Choose Pet…', 'Puddle');
    await untilStage('puddle idle');
  });

  it('marks the current pet in the picker', async () => {
    await open.window.choose('OpenPets: Choose Pet…', /Puddle.*current/);
  });

  it('searches, previews and assigns in the gallery, by keyboard', async () => {
    await showGallery();
    const { keyboard } = open.window.page;
    await open.gallery.getByRole('option', { selected: true }).focus();
    await keyboard.press('End');
    await open.gallery.getByText('<i>soft</i>').waitFor();
    for (const scope of [['--global'], []]) await home.configure('opencode', '--pet', 'bolt', ...scope);
    for (const key of ['Tab', 'Tab', 'Enter']) await keyboard.press(key);
    await open.window.pick(/OpenCode.*bolt/i);
    await open.window.accept('Whose pet');
    await open.gallery.getByText('Assigned to OpenCode').waitFor();
    await sendEvent(home, 'tool-start', {
      agent: 'opencode',
      activity: 'editing',
      project: home.project,
      pet: 'bolt',
    });
    await untilStage('puddle idle,tofu editing');

    await open.gallery.getByRole('searchbox').fill('robot');
    await button('Waiting').click();
    await open.gallery.locator('.sprite[data-prop="waiting"]').waitFor();
    expect(await open.gallery.getByRole('option').allInnerTexts()).toEqual([expect.stringContaining('Bolt')]);
    await button('Set as default').click();
    await untilStage('bolt idle,tofu editing');
    await open.gallery.getByRole('searchbox').fill('');
  });

  it('asks for a name for the selected pet', async () => {
    await button('Name…').click();
    await open.window.enter('Sparky');
    await open.gallery.getByRole('option', { name: 'Sparky' }).waitFor();
  });

  it('follows the motion setting while it is open', async () => {
    const isMoving = () =>
      open.gallery.locator('.sprite').evaluate(
        (sprite) =>
          new Promise((resolve) => {
            new MutationObserver(() => resolve(true)).observe(sprite, { attributeFilter: ['data-cell'] });
            setTimeout(resolve, 700, false);
          }),
      );
    expect(await isMoving()).toBe(true);
    await open.window.choose('OpenPets: Set Pet Motion', 'Still pictures');
    await until(async () => !(await isMoving()));
  });

  it.each(['Light Modern', 'Dark High Contrast', 'Dark Modern'])(
    'is clean under axe in %s',
    async (theme) => {
      await open.window.useTheme(theme);
      for (const frame of [open.gallery, open.stage])
        await frame.locator(`body[data-vscode-theme-name="${theme}"]`).waitFor();
      expect([...(await violationsIn(open.gallery)), ...(await violationsIn(open.stage))]).toEqual([]);
    },
  );

  it('gives its buttons a face and an edge in Dark Modern', async () => {
    const colours = await button('Import…').evaluate((node) => {
      const { backgroundColor, borderColor } = getComputedStyle(node);
      return [backgroundColor, borderColor];
    });
    expect(colours).not.toContain('rgba(0, 0, 0, 0)');
  });

  it('says that an update replaced a pet, and can keep both', async () => {
    await importZip(await colouredPack('blue'));
    await answer('This version replaced the earlier one', 'Keep both');
    await until(async () => (await open.gallery.getByRole('option', { name: 'Tofu' }).count()) === 2);
  });

  it('marks a pack that broke, falls back, and says what follows from removing it', async () => {
    truncateSync(home.path('.openpets-editor/pets/tofu/spritesheet.webp'), 20);
    await home.cli(['pets', 'default', 'miso']);
    await untilStage('miso editing');
    await open.gallery.getByRole('option', { name: /Broken/ }).click();
    await button('Remove…').click();
    const dialog = open.window.page.locator('.monaco-dialog-box');
    expect(await dialog.innerText()).toContain('Another pet takes its place for: OpenCode');
    expect(await dialog.innerText()).toContain('So is the earlier version');
    await dialog.getByRole('button', { name: 'Remove' }).click();
    await open.gallery.getByRole('option', { name: /Broken/ }).waitFor({ state: 'detached' });
    expect(existsSync(home.path('.openpets-editor/pets/tofu'))).toBe(false);
  });

  it('fetches the catalog only when Browse is opened, and tries failed pictures again', async () => {
    const { routes, requests } = open.catalog;
    expect(requests).toEqual([]);
    void holdRoute(routes, '/pets/mochi/thumb.webp').response.then((response) => response.destroy());
    const picture = routes['/pets/dango/thumb.webp'];
    routes['/pets/dango/thumb.webp'] = undefined;
    await open.gallery.getByRole('tab', { name: 'Browse' }).click();
    await open.gallery.locator('[data-id="mochi"] canvas[data-painted]').waitFor();
    await open.gallery.getByText('Some pictures could not be loaded').waitFor();
    expect(await violationsIn(open.gallery)).toEqual([]);
    routes['/pets/dango/thumb.webp'] = picture;
    await button('Try again').click();
    await open.gallery.locator('[data-id="dango"] canvas[data-painted]').waitFor();
  });

  it('offers a fresh install as the default', async () => {
    await open.gallery.getByText('About mochi.').waitFor();
    await button('Install').click();
    await button('Set as default').click();
    await button('Your default pet').waitFor();
    expect((await home.cli(['pets'])).stdout).toContain('MOCHI (mochi) [default]');
  });

  it('keeps its tab and search while another tab shows', async () => {
    await open.gallery.getByRole('searchbox').fill('dan');
    await open.gallery.getByText('About dango.').waitFor();
    await open.window.command('File: New Untitled Text File');
    await until(() => open.gallery.isDetached());
    await showGallery();
    expect(await place()).toEqual(['Browse', 'dan']);
  });

  it('comes back as it was after a reload, also from behind another tab', async () => {
    await open.window.command('OpenPets: Hatch a Pet');
    await until(() => open.gallery.isDetached());
    await open.window.reload();
    await showGallery();
    expect(await open.window.page.getByRole('tab', { name: 'Pet Gallery' }).count()).toBe(1);
    expect(await place()).toEqual(['Browse', 'dan']);
  });

  it('cancels a download, and tells how one ends after the gallery was closed', async () => {
    const halfDone = async () => {
      const { response, body } = holdRoute(open.catalog.routes, '/pets/dango/dango.zip');
      await button('Install').click();
      // What follows is the second half of a double-click.
      await button('Cancel').hover();
      await open.window.page.mouse.down({ clickCount: 2 });
      await open.window.page.mouse.up({ clickCount: 2 });
      (await response).writeHead(200, { 'content-length': body.length * 2 }).write(body);
      await open.gallery.locator('progress[value="50"]').waitFor();
      return response;
    };
    await halfDone();
    await button('Cancel').click();
    const response = await halfDone();
    await open.window.command('View: Close Editor');
    await until(() => open.gallery.isDetached());
    response.destroy();
    await answer('DANGO was not installed. The download broke off', 'Try again');
    await open.window.toast('DANGO is installed').waitFor();
    expect(existsSync(home.path('.openpets-editor/pets/dango/pet.json'))).toBe(true);
    open.editor.configure({ 'openpets.catalog.enabled': false }, 'Machine');
    await until(async () => (await home.cli(['install', 'dango'])).stderr.includes('turned off'));
  });

  it('decodes only the pets in view, out of 500', async () => {
    const files = await packFiles({ displayName: undefined, id: undefined });
    for (let index = 100; index < 600; index += 1) writePack(home, `.codex/pets/pet-${index}`, files);
    await home.cli(['pets', 'default', 'miso']);
    await showGallery();
    await open.gallery.locator('[data-id="pet-100"] canvas[data-painted]').waitFor();
    await open.gallery.getByRole('option', { selected: true }).press('End');
    await open.gallery.locator('[data-id="pet-599"] canvas[data-painted]').waitFor();
    expect(await open.gallery.locator('canvas[data-painted]').count()).toBeLessThan(80);
  });
});
