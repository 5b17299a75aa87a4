import * as fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { diagnose } from '../../agents/doctor/doctor';
import { workspaceKey } from '../../agents/known/kimi/files';
import { AGENTS, findAgent } from '../../agents/registry';
import { isFollowing } from '../../agents/setup/findings';
import { receiptsFile } from '../../agents/setup/receipts';
import { powerShellCommand } from '../../pets/base/programs';
import { discoveryFile } from '../../pets/ipc/discovery';
import { installLauncher, sendEvent } from '../support/hub';
import { IS_WINDOWS } from '../support/scratch';
import { scratch } from '../support/testing';
import { HeadlessWindow } from '../support/window';
import { hasServer, targetIn, trustInCodex } from './setup/targets';

const installProgram = (home, file) => home.writeProgram(file, 'echo 2.1.358');
const ENDING = IS_WINDOWS ? '.cmd' : '';
const withSlashes = (text) => text.replaceAll('\\', '/');

/** One agent that is connected and has been heard from, in a workspace of two folders. */
async function connected(agent, scope) {
  const home = scratch();
  const second = home.path("code/Zoë's api");
  fs.mkdirSync(second, { recursive: true });
  home.write('.gemini/trustedFolders.json', { [home.root]: 'TRUST_FOLDER' });
  home.write('.qwen/mcpApprovals.json', {
    [IS_WINDOWS ? second.toLowerCase() : second]: { openpets: { status: 'approved' } },
  });
  home.write(`.kimi-code/workspace-trust/${workspaceKey(second)}`, {});
  if (agent.setup.needsVersion) installProgram(home, path.join(home.bin, agent.command));
  await installLauncher(home);
  const target = targetIn({ agent, scope }, home, second);
  await target.install();
  if (agent.id === 'codex')
    trustInCodex(home, target.inspect().find(({ part }) => part === 'hooks').file, second);
  await HeadlessWindow.open(home);
  await sendEvent(home, 'session-start', { agent: agent.id });
  const parts = target.inspect();
  // Zed has only its server.
  const vital = parts.find(({ part }) => isFollowing(part)) ?? parts[0];
  const input = { ...home.setupEnv, isEditor: true, projects: [home.project, second], commandPaths: {} };
  return { home, second, target, vital, input, agent };
}

/** Types the command that a cure names, in the workspace's first folder. */
async function runCure({ home }, cure) {
  const [, command] = /[Rr]un "(openpets .*?)"\./.exec(cure);
  const rest = `${command.slice('openpets'.length)} --yes`;
  const [shell, ...args] = IS_WINDOWS
    ? powerShellCommand(home.machine, `& '${home.launcher}'${rest}`)
    : ['/bin/sh', '-c', home.launcher + rest];
  const outcome = await home.run(shell, args);
  expect(outcome, outcome.stdout).toMatchObject({ code: 0, stderr: '' });
}

/** A breakage that is one edit of one file, and whose cure is to take that edit back. */
function edited(fileOf, edit, cause) {
  return {
    cause,
    break(world) {
      const file = world.home.path(fileOf(world));
      const before = fs.existsSync(file) ? world.home.read(file) : undefined;
      world.home.write(file, edit(before, world));
      world.undo = () => (before === undefined ? fs.rmSync(file) : world.home.write(file, before));
      return file;
    },
    cure: (world) => world.undo(),
  };
}

const inProject =
  (name) =>
  ({ second }) =>
    path.join(second, name);
const inSystem =
  (name) =>
  ({ home }) =>
    path.join(home.machine.systemRoot, name.replace(':', ''));
const POLICIES = {
  linux: { claude: '/etc/claude-code', gemini: '/etc/gemini-cli', codex: '/etc/codex' },
  win32: {
    claude: 'C:/Program Files/ClaudeCode',
    gemini: 'C:/ProgramData/gemini-cli',
    codex: 'C:/ProgramData/OpenAI/Codex',
  },
  darwin: {
    claude: '/Library/Application Support/ClaudeCode',
    gemini: '/Library/Application Support/GeminiCli',
    codex: '/etc/codex',
  },
}[process.platform];

function switchIn(only, file, setting, cause) {
  const fileOf = typeof file === 'string' ? () => file : file;
  const edit = (text) =>
    typeof setting === 'string' ? `${text ?? ''}\n${setting}\n` : { ...JSON.parse(text ?? '{}'), ...setting };
  return { only: [only], ...edited(fileOf, edit, cause) };
}

const OFF = { disableAllHooks: true };
const REMOVE_IT = /:\d+: It is switched off here\. Remove "disableAllHooks"/;
const ASK = (name) => new RegExp(`:\\d+: This policy .* administrator to remove "${name}`);
const WITH_SERVER = AGENTS.filter(hasServer).map(({ id }) => id);

/** `break` gives the file that the doctor must name. Without `cure`, the test types the doctor's command. */
const BREAKAGES = {
  'another tool deleted the hooks': {
    cause: /something has removed it/,
    break({ home, vital }) {
      for (const file of vital.files) home.write(file, /\.(?:js|toml)$/.test(file) ? '' : '{}');
      return vital.files[0];
    },
  },
  'the files of the second folder were cleaned away': {
    scope: 'project',
    cause: /something has removed it/,
    break({ vital }) {
      for (const file of vital.files) fs.rmSync(file);
      return vital.files[0];
    },
  },
  'an entry in the second folder is outdated': {
    scope: 'project',
    cause: /not what this release writes/,
    break({ home, vital }) {
      const text = home.read(vital.file);
      home.write(
        vital.file,
        vital.part === 'plugin'
          ? text.slice(0, 2000)
          : text.replace(/--agent|"mcp"/, (word) => word.toUpperCase()),
      );
      return vital.file;
    },
  },
  "someone else's server took the place of ours": {
    only: WITH_SERVER,
    cause: /not ours/,
    break({ home, target }) {
      const { file } = target.inspect()[0];
      home.write(file, home.read(file).replace(/"[^"]*bin[\\/]+openpets(?:\.cmd)?"/, '"npx"'));
      return file;
    },
  },
  'a config has a syntax error': {
    only: WITH_SERVER,
    ...edited(
      ({ target }) => target.inspect()[0].file,
      (text) => `${text}\n}`,
      /:\d+: This is not valid/,
    ),
  },
  'the agent is neither on the PATH nor where the setting says': {
    cause: /no program at .*"openpets.agentCommands"/,
    break({ home, input, agent }) {
      fs.rmSync(path.join(home.bin, agent.command + ENDING), { force: true });
      input.commandPaths[agent.id] = home.path('old/agent');
      return home.path('old/agent');
    },
    cure({ home, input, agent }) {
      input.commandPaths[agent.id] = installProgram(home, 'new/agent');
    },
  },
  'the launcher is gone': {
    cause: /is missing/,
    break({ home }) {
      fs.rmSync(home.launcher);
      return home.launcher;
    },
    cure: ({ home }) => installLauncher(home),
  },
  'the launcher lost its mode': {
    only: IS_WINDOWS ? [] : undefined,
    cause: /does not run/,
    break({ home }) {
      fs.chmodSync(home.launcher, 0o600);
      return home.launcher;
    },
    cure: ({ home }) => installLauncher(home),
  },
  'a sandbox or Flatpak hides the socket': {
    only: IS_WINDOWS ? [] : undefined,
    cause: /a sandbox or Flatpak hides it\. Run this where the editor runs/,
    break(world) {
      // Another home with the same discovery file, as seen from where the runtime folder is not shared.
      const outside = {
        ...world.home.machine,
        env: { ...world.home.env, OPENPETS_HOME: world.home.path('outside') },
      };
      const endpoint = path.join(world.home.root, 'run/hidden.sock');
      world.home.write(discoveryFile(outside), {
        ...JSON.parse(world.home.read(discoveryFile(world.home.machine))),
        endpoint,
      });
      world.input.machine = outside;
      return endpoint;
    },
    cure: ({ input, home }) => Object.assign(input, { machine: home.machine }),
  },
  'the receipts are cut short': edited(
    ({ home }) => receiptsFile(home.machine),
    (text) => text.slice(0, -5),
    /:\d+: .*ends too early/,
  ),
  'the preferences have a stray comma': edited(
    () => '.openpets-editor/preferences.json',
    () => '{\n"version": 1,\n}',
    /:2: .*trailing comma/,
  ),

  "disableAllHooks in the user's settings": switchIn('claude', '.claude/settings.json', OFF, REMOVE_IT),
  "disableAllHooks in a project's settings": switchIn(
    'claude',
    inProject('.claude/settings.json'),
    OFF,
    REMOVE_IT,
  ),
  'disableAllHooks in local settings': switchIn(
    'claude',
    inProject('.claude/settings.local.json'),
    OFF,
    REMOVE_IT,
  ),
  "disableAllHooks in the user's settings, for a project's hooks": {
    scope: 'project',
    ...switchIn('claude', '.claude/settings.json', OFF, REMOVE_IT),
  },
  'disableAllHooks in a managed drop-in': switchIn(
    'claude',
    inSystem(`${POLICIES?.claude}/managed-settings.d/10.json`),
    OFF,
    ASK('disableAllHooks'),
  ),
  'a policy that allows only managed hooks': switchIn(
    'claude',
    inSystem(`${POLICIES?.claude}/managed-settings.json`),
    { allowManagedHooksOnly: true },
    ASK('allowManaged'),
  ),
  "a policy that allows only plugins' hooks": switchIn(
    'claude',
    '.claude/remote-settings.json',
    { strictPluginOnlyCustomization: ['hooks'] },
    ASK('strictPlugin'),
  ),
  'bare mode in the settings': switchIn(
    'claude',
    '.claude/settings.json',
    { env: { CLAUDE_CODE_SIMPLE: '1' } },
    /Remove "CLAUDE_CODE_SIMPLE"/,
  ),
  'the server disabled with /mcp, in a large file': {
    only: ['claude'],
    ...edited(
      () => '.claude.json',
      (text, { second }) => ({
        history: Array(9000).fill('padding'),
        ...JSON.parse(text),
        projects: { [withSlashes(second)]: { disabledMcpServers: ['openpets'] } },
      }),
      /:90\d\d: It is switched off for .*\/mcp/,
    ),
  },
  'hooksConfig.disabled': switchIn(
    'gemini',
    '.gemini/settings.json',
    { hooksConfig: { disabled: ['openpets'] } },
    /Remove "openpets" from "hooksConfig.disabled"/,
  ),
  'hooksConfig.enabled in a project': switchIn(
    'gemini',
    inProject('.gemini/settings.json'),
    { hooksConfig: { enabled: false } },
    /Remove "enabled": false/,
  ),
  'hooksConfig.enabled in a policy': switchIn(
    'gemini',
    inSystem(`${POLICIES?.gemini}/settings.json`),
    { hooksConfig: { enabled: false } },
    ASK('enabled'),
  ),
  'the server excluded': switchIn(
    'gemini',
    '.gemini/settings.json',
    { mcp: { excluded: ['openpets'] } },
    /from "mcp.excluded"/,
  ),
  'only other servers allowed': switchIn(
    'gemini',
    '.gemini/settings.json',
    { mcp: { allowed: ['db'] } },
    /Add "openpets" to it/,
  ),
  'the server disabled': switchIn(
    'gemini',
    '.gemini/mcp-server-enablement.json',
    { openpets: { enabled: false } },
    /Remove "openpets"/,
  ),
  "disableAllHooks in Qwen's settings": switchIn('qwen', inProject('.qwen/settings.json'), OFF, REMOVE_IT),
  'a pattern that excludes the server': switchIn(
    'qwen',
    '.qwen/settings.json',
    { mcp: { excluded: ['open*'] } },
    /Remove "open\*" from "mcp.excluded"/,
  ),
  'patterns that allow only other servers': switchIn(
    'qwen',
    '.qwen/settings.json',
    { mcp: { allowed: ['*-internal'] } },
    /Add "openpets" to it/,
  ),
  'a sandbox for its tools': switchIn(
    'qwen',
    '.qwen/settings.json',
    { tools: { executionSandbox: { filesystem: 'read-only' } } },
    /runs no hooks or MCP servers/,
  ),
  "the server switched off in Kilo's own config": switchIn(
    'kilo',
    '.config/kilo/kilo.jsonc',
    { mcp: { openpets: { enabled: false } } },
    /:\d+: It is switched off here\. Remove "enabled": false/,
  ),
  KILO_PURE: {
    only: ['kilo'],
    cause: /while KILO_PURE is set/,
    break({ home, vital }) {
      home.env.KILO_PURE = '1';
      return vital.file;
    },
    cure: ({ home }) => delete home.env.KILO_PURE,
  },
  'the hooks feature off': switchIn(
    'codex',
    '.codex/config.toml',
    '[features]\nhooks = false',
    /:\d+: .*Remove "hooks = false"/,
  ),
  'the hooks feature off in a project': switchIn(
    'codex',
    inProject('.codex/config.toml'),
    '[features]\ncodex_hooks = false',
    /Remove "codex_hooks = false"/,
  ),
  'a requirement of managed hooks': switchIn(
    'codex',
    inSystem(`${POLICIES?.codex}/requirements.toml`),
    'allow_managed_hooks_only = true',
    ASK('allow_managed'),
  ),
  'a trusted hook switched off': switchIn(
    'codex',
    '.codex/config.toml',
    'enabled = false',
    /Run \/hooks in Codex and trust them again/,
  ),
  'disableAllHooks in our own file': switchIn('copilot', '.copilot/hooks/openpets.json', OFF, REMOVE_IT),
  "disableAllHooks in a repository's settings": switchIn(
    'copilot',
    inProject('.github/copilot/settings.json'),
    OFF,
    REMOVE_IT,
  ),
  "disableAllHooks in Claude's settings": switchIn(
    'copilot',
    inProject('.claude/settings.json'),
    OFF,
    REMOVE_IT,
  ),
  "a hook of the user's with an unknown field": switchIn(
    'kimi',
    '.kimi-code/config.toml',
    '[[hooks]]\nevent = "Stop"\ncommand = "x"\ntype = "command"',
    /:\d+: Kimi Code runs no hook .* number 12/,
  ),
  'our tools disabled': switchIn(
    'kimi',
    '.kimi-code/config.toml',
    '[tools]\ndisabled = ["mcp__openpets__*"]',
    /:\d+: .*Remove our tools from "disabled"/,
  ),
  'the extension switched off': switchIn(
    'pi',
    '.pi/agent/settings.json',
    { extensions: ['-extensions/openpets.js'] },
    /Remove "-extensions/,
  ),
};

const checksOf = ({ sections }) => Object.values(sections).flat();
const troubleIn = (diagnosis) =>
  checksOf(diagnosis).filter(({ status }) => status === 'fail' || status === 'warn');
const textOf = ({ detail, cure }) => `${detail} ${cure}`;

describe.each(AGENTS)('$id', (agent) => {
  const rows = Object.entries(BREAKAGES).filter(([, { only }]) => only?.includes(agent.id) ?? true);

  it.each(rows)(
    '%s: the doctor fails, names the cause and the file, and its cure works',
    async (_, breakage) => {
      const world = await connected(agent, breakage.scope ?? 'global');
      const file = (await breakage.break(world)).replace(world.home.home, '~');
      const broken = await diagnose(world.input);
      const failures = checksOf(broken).filter(({ status }) => status === 'fail');
      expect(broken.ok).toBe(false);
      expect(failures.map(textOf).filter((text) => text.includes(file))).toContainEqual(
        expect.stringMatching(breakage.cause),
      );
      if (
        broken.sections[agent.id].some(({ status, detail }) => status === 'fail' && !/program/.test(detail))
      )
        expect(JSON.stringify(broken.sections[agent.id])).not.toContain('Connected');

      if (breakage.cure) await breakage.cure(world);
      else for (const { cure } of troubleIn(broken)) await runCure(world, cure);
      const cured = await diagnose(world.input);
      expect(troubleIn(cured)).toEqual([]);
      expect(JSON.stringify(cured.sections[agent.id])).toContain('Connected');
      expect(fs.readdirSync(world.home.project)).toEqual([]);
    },
  );

  it('is no worse for being off the PATH: nothing is outdated, and setting it up again removes nothing', async () => {
    const { home, input } = await connected(agent, 'global');
    const program = path.join(home.bin, agent.command + ENDING);
    fs.rmSync(program, { force: true });
    installProgram(home, 'elsewhere');
    const before = home.tree();
    const diagnosis = await diagnose(input);
    expect([diagnosis.ok, troubleIn(diagnosis).map(textOf)]).toEqual([
      true,
      agent.setup.needsVersion ? [expect.stringMatching(/not on this PATH.*"openpets.agentCommands"/)] : [],
    ]);
    await home.configure(agent.id, '--global');
    expect(home.tree()).toEqual(before);
    expect(troubleIn(await diagnose({ ...input, commandPaths: { [agent.id]: '~/elsewhere' } }))).toEqual([]);
  });

  it.runIf(agent.setup.parts.some(({ id }) => isFollowing(id)))(
    'hooks that the user left out are no failure',
    async () => {
      const { home, input, target, vital } = await connected(agent, 'global');
      const expectLeftOut = async () => {
        const diagnosis = await diagnose(input);
        expect(troubleIn(diagnosis)).toEqual([]);
        expect(JSON.stringify(diagnosis.sections[agent.id])).toMatch(
          /left out\. The pet will not follow|Found, but not set up|Not found/,
        );
      };
      const { changes } = await target.remove({ parts: [vital.part] });
      await expectLeftOut();
      // The same bytes again, but now the user deletes the hooks by hand.
      await target.install();
      for (const { realPath, after } of changes) home.write(realPath, after ?? '');
      expect((await diagnose(input)).ok).toBe(false);
      await target.install({ parts: [], declined: [vital.part] });
      await expectLeftOut();
    },
  );
});

describe('the doctor', () => {
  const claude = AGENTS[0];

  it("fails the server too when Kilo reads none of a project's config", async () => {
    const { home, input } = await connected(findAgent('kilo'), 'project');
    home.env.KILO_DISABLE_PROJECT_CONFIG = '1';
    const causes = troubleIn(await diagnose(input)).map(textOf);
    expect(causes.filter((text) => text.includes('KILO_DISABLE_PROJECT_CONFIG'))).toEqual([
      expect.stringContaining('kilo.jsonc'),
      expect.stringContaining('openpets.js'),
    ]);
  });

  it('lets a project switch hooks on again, and finds no fault in an upgrade of the agent', async () => {
    const { home, second, input, target } = await connected(claude, 'project');
    await target.install({ version: '2.1.100' });
    home.write('.claude/settings.json', OFF);
    home.write(path.join(second, '.claude/settings.json'), { disableAllHooks: false });
    const diagnosis = await diagnose(input);
    expect([diagnosis.ok, troubleIn(diagnosis).map(textOf)]).toEqual([
      true,
      [expect.stringContaining('works, but a newer one covers more')],
    ]);
  });

  it("gives the cure the agent's program, when the setting names one", async () => {
    const world = await connected(claude, 'global');
    const { home, input } = world;
    fs.renameSync(path.join(home.bin, `claude${ENDING}`), home.path(`my claude${ENDING}`));
    input.commandPaths.claude = home.path(`my claude${ENDING}`);
    home.write('.claude/settings.json', '{}');
    for (const { cure } of troubleIn(await diagnose(input))) await runCure(world, cure);
    expect(troubleIn(await diagnose(input))).toEqual([]);
  });

  it('names the folder it runs in only as <project>, and no other by that name', async () => {
    const { home, second, input, vital } = await connected(claude, 'project');
    fs.rmSync(vital.file);
    const curesFrom = async (here) =>
      troubleIn(await diagnose({ ...input, here, projects: [second] })).map(({ cure }) =>
        withSlashes(cure),
      )[0];
    expect(await curesFrom(second)).toMatch(/^<project>\/.claude.* --cwd \. /);
    expect(await curesFrom(second.slice(0, -4))).toMatch(/^~\/code\/Zoë's api\/.claude/);
    expect(JSON.stringify(await diagnose(input))).not.toContain(home.root);
  });

  it('names the home as ~ when it is run there, and says that a server was left out', async () => {
    const home = scratch();
    await home.configure('claude', '--global', '--only', 'hooks');
    home.write('.claude/settings.json', '{}');
    expect((await home.cli(['doctor'], { cwd: home.home })).stdout).toMatch(
      /→ ~..claude.settings.json[\s\S]*mcp: left out/,
    );
  });

  it('fails in a Flatpak, and warns of a paused pet', async () => {
    const home = scratch({ env: { FLATPAK_ID: 'com.visualstudio.code' } });
    await HeadlessWindow.open(home, { paused: true });
    expect(await home.cli(['doctor'])).toMatchObject({
      code: 1,
      stdout: expect.stringMatching(/✗ .*Flatpak[\s\S]*! The pet is paused/),
    });
  });

  it('tells a sandbox that denies the socket from an editor that is closed, in every command', async () => {
    const home = scratch();
    const window = await HeadlessWindow.open(home);
    const deny = home.write(
      'deny.cjs',
      `require('net').Socket.prototype.connect = function () { return this.destroy(Object.assign(new Error(), { code: 'EPERM' })); };`,
    );
    for (const args of [['doctor'], ['status'], ['react', 'waving']]) {
      const { code, stdout, stderr } = await home.cli(args, {
        env: { NODE_OPTIONS: `${home.env.NODE_OPTIONS ?? ''} --require ${JSON.stringify(deny)}` },
      });
      expect([code, stdout + stderr]).toEqual([
        1,
        expect.stringMatching(/A sandbox.*(?:\.sock|pipe).*MCP tools/),
      ]);
    }
    const stale = home.read(discoveryFile(home.machine));
    window.close();
    fs.utimesSync(home.write(discoveryFile(home.machine), stale), 0, 0);
    expect(await home.cli(['doctor'])).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('No editor with OpenPets is running'),
    });
  });
});
