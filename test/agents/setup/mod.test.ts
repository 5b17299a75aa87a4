import * as fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { diagnose } from '../../../agents/doctor/doctor';
import { policyFolder } from '../../../agents/known/claude/files';
import { findAgent } from '../../../agents/registry';
import { previewOf } from '../../../agents/setup/preview';
import { receiptsFile } from '../../../agents/setup/receipts';
import { partRow } from '../../../extension/views/agents/rows';
import { installLauncher } from '../../support/hub';
import { posixIt, scratch } from '../../support/testing';
import { targetIn } from './targets';

const agent = findAgent('claude');
const PER_TOOL = ['PreToolUse', 'PostToolUse', 'PostToolUseFailure', 'PostToolBatch'];
const RARE = ['SessionStart', 'UserPromptSubmit', 'PermissionRequest', 'Notification', 'Stop', 'SessionEnd'];

describe.each([
  ['global', '.claude/settings.json', '.claude/skills/openpets-editor'],
  ['project', '../shop/.claude/settings.local.json', '../shop/.claude/skills/openpets-editor-project'],
])("Claude's mod, %s,", (scope, settings, folder) => {
  function prepared() {
    const home = scratch();
    const target = targetIn({ agent, scope }, home);
    const hooks = () => JSON.parse(home.read(settings)).hooks;
    const setVersion = (version) => home.writeProgram(path.join(home.bin, 'claude'), `echo ${version}`);
    setVersion('2.1.358');
    return {
      ...target,
      hooks,
      setVersion,
      /** Which road its tool events take. */
      road() {
        expect(Object.keys(hooks())).toEqual(expect.arrayContaining(RARE));
        const unmatched = PER_TOOL.filter((event) => hooks()[event]?.some(({ matcher }) => !matcher));
        return [fs.existsSync(home.path(folder)) && 'mod', unmatched.length > 0 && 'hooks']
          .filter(Boolean)
          .join('+');
      },
      async doctor() {
        await installLauncher(home);
        const { sections } = await diagnose({
          ...home.setupEnv,
          projects: [home.project],
          here: home.project,
        });
        return sections.claude.find(({ detail }) => detail.startsWith('mod'));
      },
      /** Types the last command of a cure. */
      follow: ({ cure }) =>
        home.cli([...[...cure.matchAll(/"openpets ([^"]+)"/g)].at(-1)[1].split(' '), '--yes']),
      configure: (...flags) =>
        home.cli([
          'configure',
          '--agent',
          'claude',
          '--yes',
          scope === 'global' ? '--global' : '--cwd=.',
          ...flags,
        ]),
    };
  }

  it('takes the place of the hooks for each tool call, which stay only for the tools of Cursor and Devin', async () => {
    const { plan, install, road, hooks, statuses } = prepared();
    expect(
      plan()
        .changes.map((change) => previewOf(change).after)
        .join(),
    ).toContain('register.js');
    const written = (await install()).changes.flatMap(({ target }) =>
      target.isInOurFolder ? path.basename(target.file) : [],
    );
    expect(written).toEqual(['plugin.json', 'register.js', 'hooks.json']);
    expect([road(), statuses()]).toEqual(['mod', ['installed']]);
    for (const event of ['PreToolUse', 'PostToolUse']) {
      const matcher = new RegExp(hooks()[event][0].matcher);
      const names = ['Shell', 'exec', 'edit', 'Bash', 'Read', 'Edit', 'Write'];
      expect(names.filter((name) => matcher.test(name))).toEqual(['Shell', 'exec', 'edit']);
    }
  });

  it('is offered to those who have the hooks, and brings those back when it goes', async () => {
    const { home, install, remove, road, doctor, follow, inspect, statuses } = prepared();
    await install({ parts: ['hooks'] });
    const [before, full] = [home.tree(), JSON.parse(home.read(settings))];
    const offer = await doctor();
    expect(offer).toMatchObject({ status: 'info', cure: expect.stringContaining('--only mod') });
    expect(
      partRow(
        home.setupEnv,
        inspect().find(({ part }) => part === 'mod'),
      ).actions,
    ).toEqual(['connect']);
    expect([road(), home.tree()]).toEqual(['hooks', before]);
    await follow(offer);
    expect([road(), (await doctor()).status]).toEqual(['mod', 'ok']);
    await remove({ parts: ['mod'] });
    expect([road(), JSON.parse(home.read(settings))]).toEqual(['hooks', full]);
    expect(statuses()).toEqual(['not-installed', 'installed']);
  });

  const policy = (name, content) => (home) =>
    home.write(path.join(policyFolder(home.machine), name), content);
  const CAUSES = [
    ['an earlier version', (_, setVersion) => setVersion('2.1.298'), 'needs Claude Code 2.1.299'],
    [
      "the organisation's settings",
      (home) => home.write('.claude/remote-settings.json', { model: 'm' }),
      'policy',
    ],
    [
      'a Team plan, in a large file',
      (home) => {
        const known = fs.existsSync(home.path('.claude.json')) ? JSON.parse(home.read('.claude.json')) : {};
        home.write('.claude.json', {
          notes: 'x'.repeat(2e6),
          ...known,
          oauthAccount: { organizationType: 'claude_team' },
        });
      },
      'plan',
    ],
    [
      "the user's switch",
      (home) => {
        const known = fs.existsSync(home.path(settings)) ? JSON.parse(home.read(settings)) : {};
        home.write(settings, {
          ...known,
          enabledPlugins: { [`${path.basename(folder)}@skills-dir`]: false },
        });
      },
      'switched off',
    ],
  ];

  it.each(CAUSES)('is left out for %s, and setup says why', async (_, cause, words) => {
    const { home, setVersion, configure, road } = prepared();
    cause(home, setVersion);
    expect((await configure()).stdout).toMatch(new RegExp(`is set up.*Left out: Mod.*${words}`, 's'));
    expect(road()).toBe('hooks');
    expect((await configure()).stdout).toContain('already set up');
    expect((await configure('--only', 'mod')).stdout).toMatch(
      new RegExp(`^Nothing was changed.*${words}`, 's'),
    );
  });

  it.each(CAUSES)('gives way to the hooks, as the doctor offers, after %s', async (_, cause, words) => {
    const { home, setVersion, configure, road, doctor, follow } = prepared();
    await configure();
    cause(home, setVersion);
    const check = await doctor();
    expect(check).toMatchObject({ status: 'warn', cure: expect.stringMatching(`${words}.*full hooks back`) });
    expect(road()).toBe('mod');
    await follow(check);
    expect(road()).toBe('hooks');
  });

  it.each([
    ['managed-settings.json', { env: {} }],
    ['managed-settings.d/10.json', { env: {} }],
    ['managed-mcp.json', {}],
  ])('is taken out by a repair once the machine has %s', async (name, content) => {
    const { home, install, road } = prepared();
    await install();
    policy(name, content)(home);
    await install();
    expect(road()).toBe('hooks');
  });

  it('is not added for an unknown version, nor taken out', async () => {
    const { install, road } = prepared();
    await install({ version: undefined });
    expect(road()).toBe('hooks');
    await install();
    expect((await install({ version: undefined })).changes).toEqual([]);
  });

  it.each([
    ['overwritten', (home) => home.write(`${folder}/hooks/register.js`, 'oops')],
    ['deleted', (home) => fs.rmSync(home.path(folder), { recursive: true })],
  ])('can be repaired or given up when it is %s', async (_, damage) => {
    const { home, configure, road, doctor, statuses } = prepared();
    await configure('--allow-tools');
    damage(home);
    expect(await doctor()).toMatchObject({
      status: 'warn',
      cure: expect.stringMatching(/--only mod.*--remove/),
    });
    await configure('--only', 'mod');
    expect([road(), statuses()]).toEqual(['mod', ['installed']]);
    damage(home);
    await configure('--only', 'mod', '--remove');
    expect(road()).toBe('hooks');
  });

  it('goes whole without its receipt, and is left out with --no-hooks', async () => {
    const { home, configure } = prepared();
    await configure('--no-hooks');
    expect(fs.existsSync(home.path(folder))).toBe(false);
    await configure();
    fs.rmSync(receiptsFile(home.machine));
    await configure('--remove');
    expect(Object.keys(home.tree()).filter((name) => /skills.*\.js(?:on)?$/.test(name))).toEqual([]);
  });

  posixIt.each([
    [
      "someone else's plugin",
      (home) => home.write(`${folder}/.claude-plugin/plugin.json`, { name: 'theirs' }),
    ],
    ['a read-only folder', (home) => fs.mkdirSync(path.dirname(home.path(folder)), { mode: 0o555 })],
    ['a link that leads nowhere', (home) => fs.symlinkSync('gone', path.dirname(home.path(folder)))],
  ])('keeps nothing else from being set up or removed when %s is in its way', async (_, hinder) => {
    const { home, configure, hooks } = prepared();
    fs.mkdirSync(path.dirname(home.path(settings)));
    hinder(home);
    const before = Object.keys(home.tree());
    expect(await configure()).toMatchObject({ code: 0, stdout: expect.stringContaining('Left out: Mod.') });
    expect(hooks().PostToolBatch).toHaveLength(1);
    expect((await configure('--remove')).code).toBe(0);
    expect(Object.keys(home.tree())).toEqual(before);
  });
});
