// `npm run animation`: films real Claude Code in the real editor, and writes the README's picture.
import path from 'node:path';
import sharp from 'sharp';
import { ROOT } from '../../extension/dev/folders';
import { Lab } from '../real-agents/lab';
import { claude } from '../real-agents/programs';
import { allOf, provideAgents } from '../support/provision';
import { Scratch, sleep } from '../support/scratch';
import { Editor, provideEditor } from './editor';

const VIEWPORT = { width: 860, height: 440 };
const FRAME_MS = 140;
const SETTINGS = {
  'openpets.size': 'large',
  'window.commandCenter': false,
  'workbench.layoutControl.enabled': false,
  'chat.disableAIFeatures': true,
  'terminal.integrated.defaultLocation': 'editor',
  'terminal.integrated.fontSize': 13,
};

async function film(page, action) {
  const [frames, times] = [[], []];
  let isOver = false;
  const acting = action().finally(() => {
    isOver = true;
  });
  while (!isOver) {
    times.push(Date.now());
    frames.push((await Promise.all([page.screenshot(), sleep(FRAME_MS)]))[0]);
  }
  await acting;
  return { frames, delay: times.map((time, index) => (times[index + 1] ?? time + FRAME_MS) - time) };
}

async function main(home) {
  const provided = allOf(provideEditor(), provideAgents('claude'));
  if (provided.missing) throw new Error(provided.missing);
  const lab = await Lab.start(home, provided, claude);
  await home.configure('claude', '--global', '--allow-tools');
  home.write(path.join(home.project, 'test.js'), 'setTimeout(() => console.log("3 passing"), 2000);\n');
  const window = await (await Editor.start(home, provided, { settings: SETTINGS })).openWindow();
  await window.webview();
  await window
    .pane('Agents')
    .locator('.pane-header')
    .click({ position: { x: 60, y: 10 } });
  await window.command('Notifications: Clear All Notifications');
  await window.newTerminal();
  await window.page.setViewportSize(VIEWPORT);
  await window.type('clear; claude');
  await window.untilTerminal(claude.ready);

  const [read, edit] = claude.edit(lab.sum);
  const steps = [
    [1800, read],
    [0, edit],
    [1500, claude.shell('git add sum.js')],
    [600, claude.shell('npm test')],
    [300, claude.say('The sum adds up now!')],
    [0, { text: 'Fixed, and the tests pass.' }],
  ];
  lab.model.scripts.set(
    'Fix the sum',
    steps.map(
      ([ms, step]) =>
        () =>
          sleep(ms).then(() => step),
    ),
  );
  await sleep(3000);
  const { frames, delay } = await film(window.page, async () => {
    await window.prompt('Fix the sum', async () => !/Idle|Hello/.test(await window.status()));
    await window.untilStatus(/waiting/);
    await sleep(1500);
    await window.pressEnterUntil(async () => !/waiting/.test(await window.status()));
    await window.untilStatus(/Done/);
    await sleep(3000);
  });
  await sharp(frames, { join: { animated: true } })
    .gif({ delay, loop: 0, effort: 4, dither: 0, interFrameMaxError: 6 })
    .toFile(path.join(ROOT, 'docs', 'demo.gif'));
}

const home = new Scratch();
void main(home).finally(() => home.dispose());
