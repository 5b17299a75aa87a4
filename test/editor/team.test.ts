import sharp from 'sharp';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { discoveryOf, sendEvent } from '../support/hub';
import { packFiles, writePack } from '../support/packs';
import { Scratch, until } from '../support/scratch';
import { describeWith } from '../support/testing';
import { Editor, provideEditor, violationsIn } from './editor';
import { changesDuring, flawsIn } from './stage-checks';

const provided = provideEditor();

const NAMES = ['shop', 'api', 'login', 'docs', 'billing', 'search', 'infra', 'web'];
const LONGEST_WORDS =
  'I went through the whole checkout and found that the rounding happens twice, so every total was off by a cent. I am fixing both places right now'.slice(
    0,
    140,
  );

/** A pet whose ear is where the built-in ones leave room for a prop. */
function sheetWithAnEar() {
  const cell = '<rect x="8" y="28" width="26" height="24"/><rect x="32" y="0" width="16" height="52"/>';
  const pattern = `<pattern id="a" width="48" height="52" patternUnits="userSpaceOnUse" fill="#e88">${cell}</pattern>`;
  return sharp(
    Buffer.from(
      `<svg width="384" height="572">${pattern}<rect width="384" height="572" fill="url(#a)"/></svg>`,
    ),
  )
    .webp()
    .toBuffer();
}

// The tests share one window, in their order.
describeWith('a team of eight in real VS Code', provided, () => {
  const home = new Scratch();
  const open = {};
  const send = (name, kind, more = {}) =>
    sendEvent(home, kind, {
      session: name,
      project: `/code/${name}`,
      pid: name === 'shop' ? process.pid : undefined,
      ...more,
    });
  const actor = (name) =>
    open.stage.locator('.actor', { has: open.stage.locator(`.pet[aria-label*=" ${name} · "]`) });
  const pet = (name) => actor(name).locator('.pet');
  const centreOf = async (locator) => {
    const { x, y, width, height } = await locator.boundingBox();
    return [x + width / 2, y + height / 2];
  };
  const untilTidy = () =>
    until(
      async () => (await flawsIn(open.stage)).length === 0,
      async () => `an end to: ${(await flawsIn(open.stage)).join('; ')}`,
      10_000,
    );
  const untilPlayEnds = () => open.stage.locator('.away').waitFor({ state: 'detached' });
  /** A game is over in a moment, so the page keeps what it has shown. */
  const watchFor = (selector) =>
    open.stage.evaluate((wanted) => {
      window.seen ??= new Set();
      window.seen.delete(wanted);
      new MutationObserver(() => document.querySelector(wanted) && window.seen.add(wanted)).observe(
        document.body,
        { subtree: true, attributes: true, childList: true },
      );
    }, selector);
  const shows = async (selector, action) => {
    await watchFor(selector);
    await until(async () => {
      await action();
      return open.stage.evaluate((wanted) => window.seen.has(wanted), selector);
    }, selector);
  };

  beforeAll(async () => {
    writePack(
      home,
      '.openpets-editor/pets/tofu',
      await packFiles({}, { 'spritesheet.webp': await sheetWithAnEar() }),
    );
    open.editor = await Editor.start(home, provided, { settings: { 'openpets.alerts.toast': false } });
    open.window = await open.editor.openWindow();
    await open.window.command('OpenPets: Show Pet');
    open.stage = await open.window.webview();
    await until(() => discoveryOf(home));
  });
  afterAll(() => home.dispose());

  async function sayInEveryShape() {
    const { window } = open;
    for (const [width, height] of [
      [175, 800],
      [175, 560],
      [300, 560],
      [300, 800],
    ]) {
      await window.resizeSidebar(width);
      await window.page.setViewportSize({ width: 1280, height });
      await until(async () => Math.abs((await open.stage.evaluate('innerWidth')) - width) < 3);
      await home.cli(['say', LONGEST_WORDS]);
      await open.stage.locator('.words', { hasText: LONGEST_WORDS }).waitFor();
      await untilTidy();
      expect(await open.stage.locator('.words:visible').allInnerTexts()).toContain(LONGEST_WORDS);
    }
    await home.cli(['say', 'Fixed']);
  }

  it('begins as one pet, whose longest words are whole in a narrow or low view', async () => {
    await send('shop', 'tool-start', { activity: 'editing' });
    await open.stage.locator('.caption', { hasText: 'shop · Pi' }).waitFor();
    expect(await open.stage.locator('.actor').count()).toBe(1);
    await sayInEveryShape();
  });

  it('gives each session its pet, name and state, and the words to their speaker', async () => {
    for (const name of NAMES.slice(1))
      await send(name, 'tool-start', { activity: 'testing', pet: { api: 'bolt' }[name] });
    await send('docs', 'turn-end', { outcome: 'success' });
    const tags = () =>
      open.stage
        .locator('.actor')
        .evaluateAll((actors) =>
          actors.map((node) =>
            [
              node.dataset.pet,
              ...['.name', '.state'].map((part) => node.querySelector(part).textContent),
            ].join(' '),
          ),
        );
    const expected = NAMES.map(
      (name) =>
        `${name === 'api' ? 'bolt' : 'miso'} ${name} ${{ shop: 'Editing', docs: 'Done' }[name] ?? 'Testing'}`,
    );
    await expect.poll(tags, { timeout: 20_000 }).toEqual(expected);
    await untilTidy();
    await home.cli(['say', 'Green again']);
    await actor('shop').locator('.words', { hasText: 'Green again' }).waitFor();
    await sayInEveryShape();
  });

  it('brings a wait to the front, where a click or Enter goes to its agent', async () => {
    await send('api', 'wait-start', { reason: 'question', pet: 'bolt' });
    await actor('api').locator('.state', { hasText: 'Question' }).waitFor();
    await untilTidy();
    const feet = await open.stage
      .locator('.pet')
      .evaluateAll((pets) => pets.map((node) => node.getBoundingClientRect().bottom));
    expect(await pet('api').evaluate((node) => node.getBoundingClientRect().bottom)).toBe(Math.max(...feet));
    expect(await open.stage.getByRole('status').textContent()).toContain('Bolt: Question. api · Pi');
    expect(await violationsIn(open.stage)).toEqual([]);
    await pet('api').click();
    await open.window.toast('Pi · api has no terminal here').waitFor();
    await pet('docs').press('Enter');
    await open.window.toast('Pi · docs has no terminal here').waitFor();
    await open.window.command('Notifications: Clear All Notifications');
  });

  it('keeps the keyboard on its pet when words send others off', async () => {
    await pet('web').focus();
    await home.cli(['say', LONGEST_WORDS]);
    await open.stage.locator('.more').waitFor();
    expect(await pet('web').evaluate((node) => node === document.activeElement)).toBe(true);
    await home.cli(['say', 'Fixed']);
  });

  it('counts those that do not fit, and lists them at a click', async () => {
    await open.window.resizeSidebar(175);
    const total = async () =>
      (await open.stage.locator('.actor').count()) +
      Number(await open.stage.locator('.more .name').textContent());
    await open.stage.locator('.more').waitFor();
    await expect.poll(total).toBe(8);
    expect(await actor('api').count()).toBe(1);
    await open.stage.locator('.more').click();
    await open.window.row('infra').waitFor();
    await open.window.page.keyboard.press('Escape');
    await open.window.resizeSidebar(300);
  });

  it('has companions come and go with subagents, in a tab', async () => {
    await open.window.command('View: Toggle Primary Side Bar Visibility');
    await open.window.command('OpenPets: Open Pet in Editor Tab');
    open.stage = await open.window.webview();
    const companions = () => actor('login').locator('.companion').count();
    for (const child of ['a', 'b']) await send('login', 'child-start', { child });
    await expect.poll(companions, { timeout: 10_000 }).toBe(2);
    await untilTidy();
    for (const child of ['a', 'b']) await send('login', 'child-end', { child });
    await expect.poll(companions, { timeout: 10_000 }).toBe(0);
  });

  it("keeps a prop off an imported pet's ear", async () => {
    await send('ear', 'tool-start', { activity: 'editing', pet: 'tofu' });
    await actor('ear').locator('.prop').waitFor();
    await untilTidy();
    const [prop, cell] = await Promise.all(
      ['.prop', '.cell'].map((part) => actor('ear').locator(part).boundingBox()),
    );
    const [x, y] = [prop.x + prop.width / 2, prop.y + prop.height / 2];
    const fromEar = Math.hypot(Math.max(0, cell.x + (cell.width * 2) / 3 - x), Math.max(0, cell.y - y));
    expect(fromEar).toBeGreaterThan(prop.width / 2);
    await send('ear', 'session-end');
    await actor('ear').waitFor({ state: 'detached' });
  });

  it('is petted, carried and thrown a ball by pointer, and a drag goes to no agent', async () => {
    const { mouse } = open.window.page;
    await open.stage.locator('.bubble:visible').waitFor({ state: 'detached' });
    await untilTidy();
    const [x, y] = await centreOf(pet('web'));
    await shows('.heart', async () => {
      for (const side of [-1, 1, -1, 1, -1]) await mouse.move(x + side * 15, y);
    });
    await mouse.move(x, y);
    await mouse.down();
    await mouse.move(x - 90, y - 30, { steps: 3 });
    await expect.poll(() => pet('web').evaluate(({ style }) => style.translate)).toBe('-90px -30px');
    await mouse.up();
    await untilPlayEnds();
    expect(await centreOf(pet('web'))).toEqual([x, y]);
    await watchFor('.away .heart');
    await open.stage.locator('.ball').click();
    await until(() => open.stage.evaluate('seen.has(".away .heart")'), 'the ball to be fetched');
    await untilPlayEnds();
    expect(await open.window.toast('no terminal').count()).toBe(0);
  });

  it('plays by keyboard, where a wait keeps its pose and a new one ends the game', async () => {
    const { keyboard } = open.window.page;
    await pet('api').press('p');
    await pet('api').press('l');
    await actor('api').locator('.lifted .sprite[data-prop="waiting"]').waitFor();
    const layerOf = (part) =>
      actor('api')
        .locator(part)
        .evaluate((node) => Number(getComputedStyle(node).zIndex));
    expect(await layerOf('.pet')).toBeLessThan(await layerOf('.tag'));
    await keyboard.press('Escape');
    await untilPlayEnds();
    await keyboard.press('ArrowUp');
    await keyboard.press('l');
    await keyboard.press('ArrowLeft');
    expect(
      await open.stage
        .locator('.actor:not([data-kind="waiting"]) .lifted')
        .evaluate(({ style }) => style.translate),
    ).toBe('-16px -16px');
    await send('billing', 'wait-start');
    await untilPlayEnds();
    await untilTidy();
  });

  it('moves nothing under reduced motion, in play or at work', async () => {
    await open.window.page.emulateMedia({ reducedMotion: 'reduce' });
    await until(async () => (await changesDuring(open.stage, 700)) === 0);
    await shows('.heart', () => pet('web').press('b'));
    const moving = () =>
      document.getAnimations().filter(({ effect }) => effect.getKeyframes().length > 0).length;
    expect(await open.stage.evaluate(moving)).toBe(0);
  });

  it('is one pet for all again with the setting at "one"', async () => {
    open.editor.configure({ 'openpets.stage': 'one' }, 'Machine');
    await expect
      .poll(
        () => open.stage.locator('.actor').evaluateAll((actors) => actors.map(({ dataset }) => dataset.pet)),
        { timeout: 30_000 },
      )
      .toEqual(['miso', 'bolt']);
    await untilTidy();
  });
});
