import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { Lab } from '../real-agents/lab';
import { claude } from '../real-agents/programs';
import { allOf, provideAgents } from '../support/provision';
import { until } from '../support/scratch';
import { describeWith, scratch } from '../support/testing';
import { Editor, provideEditor } from './editor';

const provided = allOf(provideEditor(), provideAgents('claude'));
const CANARY = 'CANARY_7f3a';

/** The model holds each step back until the test has seen the state before it. */
function gated(steps) {
  const openers = [];
  const gates = steps.map((step) => new Promise((resolve) => openers.push(() => resolve(step))));
  let isAsked = false;
  const ask = (gate) => () => {
    isAsked = true;
    return gate;
  };
  return { steps: gates.map(ask), next: () => openers.shift()(), isAsked: () => isAsked };
}

describeWith('real Claude Code in real VS Code', provided, () => {
  it('is connected in three choices, and moves the pet and the status bar through a whole turn', async () => {
    const home = scratch({ env: { PRIVATE_NOTE: CANARY } });
    const lab = await Lab.start(home, provided, claude);
    const editor = await Editor.start(home, provided);
    const untouched = home.read('.claude/settings.json');
    const window = await editor.openWindow();
    const stage = await window.webview();

    await window.toast('found Claude Code').getByRole('button', { name: 'Connect Agent…' }).click();
    await window.pick('Claude Code');
    expect(home.read('.claude/settings.json')).toBe(untouched);
    await window.accept('Connect Claude Code');
    await window.toast('Restart Claude Code').waitFor();
    await window.untilRow('Agents', /Claude Code ?Set up, no event yet/);

    await window.newTerminal();
    await window.type('claude');
    await window.untilTerminal(claude.ready);
    const script = gated([
      ...claude.edit(lab.sum),
      claude.shell(`npm test -- ${CANARY}`),
      claude.shell('touch approved'),
      claude.say('The sum adds up now'),
      { text: 'All done.' },
    ]);
    const shown = [];
    const sees = async (reaction, word, pill = word) => {
      await Promise.all([
        window.untilStatus(new RegExp(word, 'i')),
        stage.locator(`.actor[data-reaction="${reaction}"] .pill`, { hasText: pill }).waitFor(),
      ]);
      shown.push(
        await stage.locator('body').innerText(),
        await window.pane('Sessions').innerHTML(),
        await window.statusBar.innerHTML(),
      );
    };

    await window.prompt(`${lab.model.script(...script.steps)} ${CANARY}`, script.isAsked);
    await sees('thinking', 'Thinking');
    script.next();
    script.next();
    await sees('editing', 'Editing');
    script.next();
    await sees('testing', 'Testing');
    await window.untilRow('Sessions', /^shop.*tests passed/);
    script.next();
    await sees('waiting', 'Waiting', 'Approval');
    await stage.getByText('Approval needed', { exact: true }).waitFor();
    await window.page.locator('[id$=".openpets.pet"].warning-kind').waitFor();
    await window.pressEnterUntil(() => existsSync(path.join(home.project, 'approved')));
    script.next();
    await stage.locator('.message', { hasText: 'The sum adds up now' }).waitFor();
    script.next();
    await sees('success', 'Done');
    await stage.locator('.actor[data-reaction="idle"]').waitFor();
    await window.untilRow('Agents', /Claude Code ?Connected/);
    expect(lab.isFixed).toBe(true);

    const logs = path.join(editor.profile, 'data', 'logs');
    const ourLogs = readdirSync(logs, { recursive: true }).filter((name) => /OpenPets.*\.log$/.test(name));
    expect(ourLogs).not.toEqual([]);
    expect(
      [...shown, ...ourLogs.map((name) => readFileSync(path.join(logs, name), 'utf8'))].join(),
    ).not.toContain(CANARY);

    await window.page.close();
    await until(async () => (await home.cli(['status'])).code === 1, 'the editor to close');
    home.write(lab.sum, 'module.exports = (a, b) => a - b;\n');
    expect(await lab.headless(lab.fixTheBug('Anyone there?'))).toMatchObject({
      code: 0,
      stdout: 'All done.\n',
      stderr: '',
    });
    expect(lab.isFixed).toBe(true);
  });
});
