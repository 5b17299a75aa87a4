// `npm run animation`: films four real agents in the real editor, and writes the README's picture.
import path from 'node:path';
import sharp from 'sharp';
import { ROOT } from '../../extension/dev/folders';
import { Lab } from '../real-agents/lab';
import { claude, codex, gemini, pi } from '../real-agents/programs';
import { allOf, provideAgents } from '../support/provision';
import { Scratch, sleep } from '../support/scratch';
import { Editor, provideEditor } from './editor';

const VIEWPORT = { width: 960, height: 540 };
const FRAME_MS = 140;
const SETTINGS = {
  'openpets.alerts.toast': false,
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

const PETS = [
  {
    name: 'Tofu',
    species: 'cat',
    coat: 'grey',
    markings: 'tabby',
    whiteMarkings: 'socks',
    accessory: 'scarf',
    accessoryColour: 'red',
  },
  { name: 'Waffle', species: 'dog', coat: 'golden', accessory: 'bandana', accessoryColour: 'blue' },
];

/** Each step comes that many milliseconds after the model is asked, and none before `cue`. */
function scriptOf(cue, steps) {
  return steps.map(
    ([ms, step]) =>
      () =>
        cue.then(() => sleep(ms)).then(() => step),
  );
}

async function main(home) {
  const provided = allOf(provideEditor(), provideAgents());
  if (provided.missing) throw new Error(provided.missing);
  const lab = await Lab.start(home, provided, claude);
  await home.configure('claude', '--global', '--allow-tools');
  for (const recipe of PETS) await home.cli(['pets', 'hatch', '--recipe', home.write('recipe.json', recipe)]);
  home.write(path.join(home.project, 'test.js'), 'setTimeout(() => console.log("3 passing"), 2500);\n');
  let action = () => undefined;
  const cue = new Promise((resolve) => {
    action = resolve;
  });
  const test = (agent) => agent.shell('npm test');
  const others = [
    [
      'api',
      codex,
      'bolt',
      '--dangerously-bypass-hook-trust -s danger-full-access -a never',
      [
        [300, test(codex)],
        [2000, codex.shell('sleep 4')],
        [2500, test(codex)],
        [1500, test(codex)],
      ],
    ],
    [
      'docs',
      gemini,
      'tofu',
      '-m gemini-2.5-flash --approval-mode yolo -i',
      [
        [0, gemini.shell('sleep 3')],
        [1200, { text: 'Written.' }],
      ],
    ],
    [
      'search',
      pi,
      'waffle',
      '--approve',
      [
        [2500, pi.shell('sleep 3')],
        [300, test(pi)],
        [3000, pi.shell('sleep 8')],
      ],
    ],
  ];
  for (const [, agent, pet] of others) {
    lab.with(agent);
    await home.configure(agent.id, '--global', '--pet', pet);
  }
  const window = await (await Editor.start(home, provided, { settings: SETTINGS })).openWindow();
  await window.webview();
  await window
    .pane('Agents')
    .locator('.pane-header')
    .click({ position: { x: 60, y: 10 } });
  await window.command('Notifications: Clear All Notifications');
  await window.page.setViewportSize(VIEWPORT);
  await window.resizeSidebar(400);
  const { x, y } = await window.pane('Sessions').boundingBox();
  await window.page.mouse.move(x + 100, y);
  await window.page.mouse.down();
  await window.page.mouse.move(x + 100, VIEWPORT.height - 190, { steps: 4 });
  await window.page.mouse.up();
  await window.page.mouse.move(VIEWPORT.width - 200, 5);
  const openTerminal = async (name, line) => {
    await window.newTerminal();
    await window.command('Terminal: Rename...');
    await window.enter(name);
    await window.type(line);
  };
  for (const [name, agent, , flags, steps] of others) {
    await openTerminal(name, `${agent.id} ${flags} ${lab.model.script(...scriptOf(cue, steps))}`);
    await window.untilRow('Sessions', new RegExp(`^${name} ?Thinking`));
  }
  await openTerminal('shop', 'clear; CLAUDE_CODE_HIDE_CWD=1 claude');
  await window.untilTerminal(claude.ready);

  const [read, edit] = claude.edit(lab.sum);
  const review = lab.model.script(...scriptOf(cue, [[3000, { text: 'It subtracts.' }]]));
  const steps = [
    [
      900,
      {
        tool: 'Agent',
        input: { description: 'Find the bug', prompt: review, subagent_type: 'general-purpose' },
      },
    ],
    [300, read],
    [0, edit],
    [1200, claude.shell('git add sum.js')],
    [600, test(claude)],
    [300, claude.say('The sum adds up now!')],
    [0, { text: 'Fixed, and the tests pass.' }],
  ];
  lab.model.scripts.set('Fix the sum', scriptOf(cue, steps));
  await sleep(3000);
  const isShop = async (state) =>
    (await window.rowsOf('Sessions')).some((row) => row.startsWith('shop') && state.test(row));
  const { frames, delay } = await film(window.page, async () => {
    action();
    await window.prompt('Fix the sum', async () => !(await isShop(/Idle/)));
    await window.untilStatus(/waiting/);
    await sleep(2500);
    await window.pressEnterUntil(async () => !/waiting/.test(await window.status()));
    await window.untilRow('Sessions', /^shop ?Done/);
    await sleep(3000);
  });
  await sharp(frames, { join: { animated: true } })
    .gif({ delay, loop: 0, effort: 4, dither: 0, interFrameMaxError: 6 })
    .toFile(path.join(ROOT, 'docs', 'demo.gif'));
}

const home = new Scratch();
void main(home).finally(() => home.dispose());
