import { existsSync } from 'node:fs';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { Scratch, until } from '../support/scratch';
import { describeWith } from '../support/testing';
import { Editor, provideEditor, violationsIn } from './editor';

const provided = provideEditor();

describeWith('hatching in real VS Code', provided, () => {
  const home = new Scratch();
  const open = {};
  const button = (name) => open.page.getByRole('button', { name, exact: true });
  const radio = (group, name) =>
    open.page.getByRole('group', { name: group, exact: true }).getByRole('radio', { name, exact: true });
  const nameBox = () => open.page.getByRole('textbox', { name: 'Name' });
  const chosen = () =>
    open.page.locator('.pickers :checked').evaluateAll((inputs) => inputs.map(({ value }) => value).join());
  const untilStatus = (text) => open.page.getByRole('status').getByText(text).waitFor();

  beforeAll(async () => {
    open.editor = await Editor.start(home, provided);
    open.window = await open.editor.openWindow();
    await open.window.command('OpenPets: Open Pet Gallery');
    await (await open.window.webview('.grid')).getByRole('button', { name: 'Hatch a Pet' }).click();
    open.page = await open.window.webview('.nest');
  });
  afterAll(() => home.dispose());

  it('previews, shuffles and takes choices by keyboard', async () => {
    await open.page.locator('.preview[data-frame="2"]').waitFor({ state: 'attached' });
    await nameBox().fill('');
    await button('Hatch').click();
    await untilStatus('A name has 1 to 24 characters');
    await open.window.page.keyboard.type('<b>Tofu');
    const before = await chosen();
    await button('Shuffle').press('Enter');
    await until(async () => (await chosen()) !== before);
    await radio('Species', 'Cat').press('Space');
    await open.window.page.keyboard.press('ArrowRight');
    await radio('Coat', 'Mint').check();
    await open.page.getByRole('img', { name: /mint.*dog/ }).waitFor();
    expect(await nameBox().inputValue()).toBe('<b>Tofu');
    expect(await violationsIn(open.page)).toEqual([]);
  });

  it('comes back from behind another tab as it was, and follows the motion setting', async () => {
    const before = await chosen();
    await open.window.page.getByRole('tab', { name: 'Pet Gallery' }).click();
    await until(() => open.page.isDetached());
    await open.window.page.getByRole('tab', { name: 'Hatch a Pet' }).click();
    open.page = await open.window.webview('.nest');
    expect([await chosen(), await nameBox().inputValue()]).toEqual([before, '<b>Tofu']);
    await open.window.choose('OpenPets: Set Pet Motion', 'Still pictures');
    await until(async () => (await open.page.locator('.frame').count()) === 1);
  });

  it('hatches the pet, which then stands on stage as the default', async () => {
    await button('Hatch').press('Enter');
    await untilStatus('<b>Tofu has hatched!');
    await open.window.page.keyboard.press('Enter');
    await untilStatus('<b>Tofu is your pet now.');
    expect(JSON.parse(home.read('.openpets-editor/pets/b-tofu/recipe.json'))).toMatchObject({
      species: 'dog',
      coat: 'mint',
    });
    await open.window.command('OpenPets: Show Pet');
    open.stage = await open.window.webview('.actor[data-pet="b-tofu"]');
    await until(() =>
      open.stage.locator('.actor .sheet').evaluate(({ naturalWidth }) => naturalWidth === 1536),
    );
  });

  it('names it anew, and exports it', async () => {
    await open.window.choose('OpenPets: Name Pet', /b-tofu.*current/);
    await open.window.enter('Mochi');
    await untilStatus('Mochi is your pet now.');
    await open.stage.locator('.tag', { hasText: 'Mochi' }).waitFor();
    await button('Export…').click();
    await open.window.row('..').waitFor();
    await open.window.page.keyboard.press('Enter');
    await open.window.toast('Exported Mochi').waitFor();
    expect(existsSync(home.path('b-tofu.zip'))).toBe(true);
  });

  it('offers its recipe before a removal', async () => {
    const { page } = open.window;
    await open.window.choose('OpenPets: Remove Pet', 'b-tofu');
    await page.locator('.monaco-dialog-box').getByRole('button', { name: 'Show Recipe' }).click();
    await page.locator('.view-line', { hasText: /"coat":\s"mint"/ }).waitFor();
    expect(existsSync(home.path('.openpets-editor/pets/b-tofu'))).toBe(true);
  });
});
