import { existsSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { inboxFolder, markersAmong } from '../../agents/inbox/folder';
import { namesIn } from '../../pets/base/folder-names';
import { countHooks } from '../support/hooks';
import { installLauncher } from '../support/hub';
import { provideAgents } from '../support/provision';
import { buildReleased, hasReleased } from '../support/released';
import { until } from '../support/scratch';
import { describeWith, scratch } from '../support/testing';
import { HeadlessWindow } from '../support/window';
import { held } from './fake-model';
import { Lab } from './lab';
import { claude, copilot } from './programs';

const provided = provideAgents();

async function prepared(env = {}) {
  const home = scratch();
  Object.assign(
    home.env,
    Object.fromEntries(Object.entries(env).map(([name, folder]) => [name, home.path(folder)])),
  );
  return { home, lab: await Lab.start(home, provided, claude) };
}

/** Fails the tests, mends the bug in a subagent, and passes them. The model goes on once the row is as it should be. */
async function expectOneStory(home, lab) {
  const window = await HeadlessWindow.open(home);
  const rows = [];
  const after =
    (wanted, step = { text: 'All done.' }) =>
    async () => {
      const isShown = () =>
        Object.entries(wanted).every(([name, value]) => window.sessions[0]?.[name] === value);
      await until(isShown, '', 5000).catch(() => undefined);
      rows.push([window.sessions, wanted]);
      return step;
    };
  const [read, edit] = claude.edit(lab.sum);
  const prompt = lab.model.script(
    read,
    after({ subagents: 1, tests: 'failed' }, edit),
    after({ state: 'editing', tests: undefined }),
  );
  const subagent = {
    description: 'Mend it',
    prompt,
    subagent_type: 'general-purpose',
    run_in_background: false,
  };
  const test = claude.shell('npm test');
  const script = lab.model.script(
    test,
    after({ state: 'testing', tests: 'failed' }, { tool: 'Agent', input: subagent }),
    after({ state: 'thinking', subagents: 0 }, test),
    after({ state: 'thinking', tests: 'passed' }),
  );
  expect(await lab.headless(script)).toMatchObject({ code: 0, stdout: 'All done.\n', stderr: '' });
  await window.untilState('gone');
  expect(rows).toHaveLength(5);
  for (const [shown, wanted] of rows)
    expect(shown.map((row) => ({ tests: undefined, ...row }))).toMatchObject([wanted]);
  expect(window.states.filter((state) => /waiting|error|success/.test(state))).toEqual(['success']);
}

describeWith("real Claude Code's mod", provided, () => {
  it('passes its own check, and starts no process for a tool call: every event comes once and in order', async () => {
    const { home, lab } = await prepared({ OPENPETS_HOME: "Zoë's pets" });
    await home.configure('claude', '--global');
    const check = await home.run(path.join(home.bin, 'claude'), [
      'plugin',
      'validate',
      home.path('.claude/skills/openpets-editor'),
    ]);
    expect(check.stdout).toMatch(/Validation passed$/m);
    const window = await HeadlessWindow.open(home);
    const heard = [];
    window.onEachEvent(({ kind, child }) => heard.push(child ? `subagent's ${kind}` : kind));
    const hooksRun = countHooks(home);
    const subagent = { description: 'Look', subagent_type: 'general-purpose', run_in_background: false };
    const prompt = lab.model.script(claude.read(lab.sum));
    const reads = Array.from({ length: 40 }, () => claude.read(lab.sum));
    await lab.headless(
      lab.model.script(...reads, claude.shell('touch denied'), {
        tool: 'Agent',
        input: { ...subagent, prompt },
      }),
    );
    const call = ['tool-start', 'tool-end', 'tools-done'];
    expect(heard).toEqual([
      ...['session-start', 'turn-start', ...reads.flatMap(() => call)],
      ...['tool-start', 'wait-start', 'tools-done', 'tool-start'],
      ...['child-start', ...call, 'child-end'].map((kind) => `subagent's ${kind}`),
      ...['tool-end', 'tools-done', 'turn-end', 'session-end'],
    ]);
    expect(hooksRun()).toBe(7);
  });

  it('makes one story from a project, beside the global copy', async () => {
    const { home, lab } = await prepared();
    await home.configure('claude', '--global');
    await home.configure('claude', '--cwd', home.project);
    await expectOneStory(home, lab);
    expect(namesIn(inboxFolder(home.machine)).filter((name) => name.endsWith('journal'))).toHaveLength(2);
  });

  it.skipIf(!hasReleased)("makes one story beside the first release's hooks", async () => {
    const { home, lab } = await prepared();
    const { cli } = buildReleased(home.root);
    await home.run(process.execPath, [cli, 'configure', '--agent', 'claude', '--global', '--yes']);
    await home.configure('claude', '--cwd', home.project);
    await installLauncher(home);
    expect(home.read('.claude/settings.json')).toContain('PostToolBatch');
    await expectOneStory(home, lab);
  });

  it('tells an editor that opens later what is running, and what the tests said', async () => {
    const { home, lab } = await prepared();
    await home.configure('claude', '--global');
    lab.editJson('.claude/settings.json', ({ permissions }) => permissions.allow.push('Bash'));
    void lab.headless(lab.model.script(claude.shell('npm test'), claude.shell('touch begun; sleep 60')));
    const isReduced = () => markersAmong(namesIn(inboxFolder(home.machine))).length === 0;
    await until(() => existsSync(path.join(home.project, 'begun')) && isReduced(), 'the command', 60_000);
    const window = await HeadlessWindow.open(home);
    expect(await window.untilState('running')).toMatchObject({ tests: 'failed' });
  });

  it('leaves no false wait when a policy keeps it out, and the doctor brings the hooks back', async () => {
    const { home, lab } = await prepared();
    await home.configure('claude', '--global');
    const window = await HeadlessWindow.open(home);
    const modLine = async () =>
      JSON.parse((await home.cli(['doctor', '--json'])).stdout).claude.find(({ detail }) =>
        detail.startsWith('mod'),
      );
    await lab.headless(lab.model.script({ text: 'Hello.' }));
    expect((await modLine()).status).toBe('ok');

    // As a device manager's would, this policy comes from no file that setup can read.
    const policy = {
      pluginConfigs: { 'cc-plugin-sec-default@builtin': { options: { allowManagedModsOnly: true } } },
    };
    const underPolicy = (...steps) =>
      home.run(path.join(home.bin, 'claude'), [
        '--managed-settings',
        JSON.stringify(policy),
        '-p',
        lab.model.script(...steps),
      ]);
    const afterRefusal = held();
    const run = underPolicy(claude.shell('npm test'), claude.shell('touch denied'), afterRefusal);
    await until(() => afterRefusal.isReached && window.states.includes('waiting'), 'the refusal', 60_000);
    await until(() => window.sessions[0].state !== 'waiting');
    afterRefusal.release();
    await run;
    await window.untilState('gone');
    expect([window.states.includes('testing'), window.states.at(-1), window.alerts]).toEqual([
      false,
      'success',
      [],
    ]);

    const { status, cure } = await modLine();
    expect([status, cure]).toEqual(['warn', expect.stringContaining('ran without it')]);
    await home.cli([.../"openpets ([^"]+)"/.exec(cure)[1].split(' '), '--yes']);
    await underPolicy(claude.shell('npm test'));
    expect(window.states).toContain('testing');
  });

  it("leaves Copilot, which runs a project's Claude hooks, one session with its commands", async () => {
    const { home, lab } = await prepared();
    await home.configure('claude', '--cwd', home.project);
    const window = await HeadlessWindow.open(home);
    const agents = new Set();
    window.onEachEvent(({ agent, session }) => agents.add(`${agent} ${session}`));
    const { code, stdout, stderr } = await lab
      .with(copilot)
      .headless(lab.model.script(copilot.shell('sleep 1')));
    await window.untilState('gone');
    expect([code, [...agents], window.states.at(-1)]).toEqual([
      0,
      [expect.stringMatching(/^copilot/)],
      'success',
    ]);
    expect(window.states).toContain('running');
    expect(stdout + stderr).not.toMatch(/hook|skill|matcher/i);
  });
});
