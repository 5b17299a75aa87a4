import { existsSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { startWindowProcess } from '../../support/hub';
import { allOf, provideAgents, provideTmux } from '../../support/provision';
import { until } from '../../support/scratch';
import { describeWith, scratch } from '../../support/testing';
import { HeadlessWindow } from '../../support/window';
import { Lab } from '../lab';
import { claude } from '../programs';

const provided = allOf(provideAgents(), provideTmux());
const MOD = '.claude/skills/openpets-editor/hooks/register.js';
const ANY_WORD_OF_US = /openpets|hook|plugin|\bmod\b|skipped/i;

async function prepared() {
  const home = scratch();
  const lab = await Lab.start(home, provided, claude);
  await home.configure('claude', '--global', '--allow-tools');
  return { home, lab };
}

function changeMod(home, from, to) {
  expect(home.read(MOD)).toContain(from);
  home.write(MOD, home.read(MOD).replace(from, to));
}

/** Tools run, and one waits for its approval. `whileAsking` runs while the dialog is open. */
async function playTurn(lab, terminal, whileAsking = () => undefined) {
  const made = path.join(lab.scratch.project, 'approved');
  await terminal.submit(lab.model.script(...claude.edit(lab.sum), claude.shell('touch approved')));
  await terminal.untilDialog(claude.approvalPrompt);
  expect([lab.isFixed, existsSync(made)]).toEqual([true, false]);
  await whileAsking();
  await terminal.press('Enter');
  await terminal.until(/All done.* · done /s);
  expect(existsSync(made)).toBe(true);
}

describeWith("real Claude Code's mod, in a terminal,", provided, () => {
  it.each([
    ['the editor closed', () => undefined],
    ['the hub frozen', async (home) => (await startWindowProcess(home)).kill('SIGSTOP')],
  ])('is not in the way with %s', async (_, arrange) => {
    const { home, lab } = await prepared();
    await arrange(home);
    const terminal = await lab.interactive();
    await playTurn(lab, terminal);
    expect(terminal.screen).not.toMatch(ANY_WORD_OF_US);
  });

  it('is not in the way when our home is deleted, and does not bring it back', async () => {
    const { home, lab } = await prepared();
    const terminal = await lab.interactive();
    await playTurn(lab, terminal, () => home.discard('.openpets-editor'));
    expect(terminal.screen).not.toMatch(ANY_WORD_OF_US);
    expect(existsSync(home.path('.openpets-editor'))).toBe(false);
  });

  it('prints nothing when its handlers throw, the wait and the end still show, and the doctor notices', async () => {
    const { home, lab } = await prepared();
    changeMod(home, 'function hear($, payload) {', '$& throw new Error("A fault of ours");');
    const window = await HeadlessWindow.open(home);
    const terminal = await lab.interactive(['--debug-file', home.path('debug.log')]);
    await playTurn(lab, terminal, async () =>
      expect(await window.untilState('waiting')).toMatchObject({ subject: 'command' }),
    );
    await window.untilState('success');
    expect(terminal.screen).not.toMatch(ANY_WORD_OF_US);
    expect(window.states).not.toContain('editing');
    expect((await home.cli(['doctor'])).stdout).toMatch(/! mod .*\n.*ran without it.*full hooks back/);
    // A throw that reaches Claude shows only in its log.
    expect(home.read('debug.log')).not.toContain('A fault of ours');
  });

  it('can be taken out and put back while Claude runs, with no error there', async () => {
    const { home, lab } = await prepared();
    const window = await HeadlessWindow.open(home);
    const terminal = await lab.interactive();
    await home.configure('claude', '--global', '--only', 'mod', '--remove');
    expect(existsSync(home.path('.claude/skills/openpets-editor'))).toBe(false);
    await playTurn(lab, terminal, () => home.configure('claude', '--global', '--only', 'mod'));
    await window.untilState('success');
    expect(terminal.screen).not.toMatch(/\bfailed|error|skipped|not load/i);
  });

  it('lets the pet speak in plan mode without a question', async () => {
    const { home, lab } = await prepared();
    const window = await HeadlessWindow.open(home);
    const terminal = await lab.interactive(['--permission-mode', 'plan']);
    const react = { tool: 'mcp__openpets__openpets_react', input: { reaction: 'waving' } };
    await terminal.submit(lab.model.script(react, claude.say('The plan is nearly there')));
    await until(
      () => window.speech.includes('The plan is nearly there'),
      () => terminal.screen,
    );
    expect(window.states).not.toContain('waiting');
  });
});
