import { existsSync, mkdirSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { AGENTS } from '../../agents/registry';
import { canResume } from '../../agents/resuming';
import { chosenName } from '../../extension/commands/sessions/chosen-name';
import { attachLaunch, resumeLaunch } from '../../extension/commands/sessions/launch';
import { terminalProcess } from '../../extension/commands/sessions/terminal-process';
import { asEditorStarts, Tmux } from '../real-agents/lab';
import { provideTmux } from '../support/provision';
import { IS_WINDOWS, IS_WINE, until } from '../support/scratch';
import { describeWith, fc, posixIt, scratch } from '../support/testing';

const ID = '01a2ac39-7463-7b72-b73f-6e35f87b3d74';

function prepared(options = {}) {
  const home = scratch(options);
  const install = (name) => home.writeProgram(path.join(home.bin, name), 'exit 0');
  const plan = (past = {}, { agentCommands = {}, isTrusted = true } = {}) =>
    resumeLaunch(
      { machine: home.machine, agentCommands },
      { agent: 'claude', session: ID, label: 'billing', project: home.project, ...past },
      isTrusted,
    );
  return { home, install, plan, claude: install('claude') };
}

const refusal = (code, words) => expect.objectContaining({ code, message: expect.stringContaining(words) });

describe('the plan for resuming', () => {
  it.each([
    ['claude', ID, `claude --resume ${ID}`],
    ['codex', ID, `codex resume ${ID}`],
    ['copilot', ID, `copilot --resume=${ID}`],
    ['cursor', ID, `cursor-agent --resume=${ID}`],
    ['gemini', ID, `gemini --resume ${ID}`],
    ['qwen', ID, `qwen --resume ${ID}`],
    ['kilo', 'ses_4a1Bc', 'kilo --session ses_4a1Bc'],
    ['kimi', `session_${ID}`, `kimi --session session_${ID}`],
    ['opencode', 'ses_4a1Bc', 'opencode --session ses_4a1Bc'],
    ['pi', 'my.run_2', 'pi --session my.run_2'],
    ['windsurf', 'brisk-otter', 'devin --resume brisk-otter'],
  ])('runs the command of %s where the session was started', (agent, session, line) => {
    const { home, install, plan } = prepared();
    const [name, ...args] = line.split(' ');
    const command = [install(name), ...args];
    expect(plan({ agent, session, cwd: home.home })).toEqual({ command, cwd: home.project });
  });

  it.each([
    ['zed', ID],
    ['run', ID],
    ['of-a-newer-release', ID],
    ['claude', 'a-search-term'],
    ['codex', '--last'],
    ['gemini', '5'],
    ['gemini', 'latest'],
    ['pi', 'starting-4711'],
    ['pi', '../other.jsonl'],
    ['windsurf', ID],
    ['windsurf', '/home/me/shop'],
    ['opencode', 'ses_1 fix it'],
    ['opencode', 'ses_1&calc'],
    ['opencode', 'ses_%PATH%'],
    ['opencode', 'ses_1\n'],
    ['pi', ''],
  ])('has no command for %s with the id %j', (agent, session) => {
    expect(canResume({ agent, session })).toBe(false);
    expect(() => prepared().plan({ agent, session })).toThrow(refusal('no_resume', 'billing'));
  });

  it('takes no id that an agent or a shell could read as more than that', () => {
    const ids = fc.tuple(fc.constantFrom('', 'ses_', ID), fc.string({ maxLength: 3 }));
    fc.assert(
      fc.property(fc.constantFrom(...AGENTS), ids, ({ id: agent }, parts) => {
        const session = parts.join('');
        return !canResume({ agent, session }) || !/^-|[\s"'`$%!^&|<>()\\/;,=*?~@]/.test(session);
      }),
      { numRuns: 2000 },
    );
  });

  it('gives the reason and the cure for what is missing', () => {
    const { home, plan } = prepared();
    expect(() => plan({}, { isTrusted: false })).toThrow(refusal('untrusted', 'Trust this workspace'));
    expect(() => plan({ project: home.path('gone') })).toThrow(refusal('no_folder', home.path('gone')));
    for (const project of [undefined, 'shop'])
      expect(() => plan({ project })).toThrow(refusal('no_folder', `claude --resume ${ID}`));
    expect(() => plan({ agent: 'codex' })).toThrow(refusal('no_program', `codex resume ${ID}`));
    expect(() => plan({}, { agentCommands: { claude: '~/typo' } })).toThrow(refusal('no_program', '~/typo'));
    expect(() => plan({ statusPath: home.path('gone/sessions') })).toThrow(refusal('no_folder', 'gone'));
  });

  it("takes the user's own program, and none from the project", () => {
    const { home, plan } = prepared();
    const own = home.writeProgram('tools/my claude', 'exit 0');
    expect(plan({}, { agentCommands: { claude: '~/tools/my claude' } }).command[0]).toSatisfy(
      (found) => path.normalize(found) === own,
    );
    home.writeProgram(path.join(home.project, 'codex'), 'exit 0');
    home.env.PATH = ['.', '', home.env.PATH].join(path.delimiter);
    expect(() => plan({ agent: 'codex' })).toThrow(refusal('no_program', 'codex'));
  });

  it('goes to the main checkout once Claude has removed its worktree', () => {
    const { home, plan } = prepared();
    const project = path.join(home.project, '.claude', 'worktrees', 'billing');
    expect(plan({ project }).cwd).toBe(home.project);
    mkdirSync(project, { recursive: true });
    expect(plan({ project }).cwd).toBe(project);
  });

  it.each([
    ['claude', 'CLAUDE_CONFIG_DIR', '.claude', 'sessions'],
    ['codex', 'CODEX_HOME', '.codex', 'sessions/2026/12/25/rollout.jsonl'],
    ['copilot', 'COPILOT_HOME', '.copilot', `session-state/${ID}/events.jsonl`],
    ['gemini', 'GEMINI_CLI_HOME', '.', '.gemini/tmp/shop/chats/session.jsonl'],
    ['qwen', 'QWEN_HOME', '.qwen', 'projects/-shop/chats/session.jsonl'],
  ])("gives %s the session's config folder, whichever the editor has", (agent, variable, usual, status) => {
    const { home, install, plan } = prepared();
    install(agent);
    const envUnder = (folder) => {
      mkdirSync(home.path(folder), { recursive: true });
      return plan({ agent, statusPath: home.path(folder, status) }).env;
    };
    home.env[variable] = home.path('another');
    expect(envUnder('sessions/work')).toEqual({ [variable]: home.path('sessions/work') });
    expect(envUnder(usual)).toEqual({ [variable]: null });
    expect(plan({ agent, statusPath: home.path('elsewhere.log') }).env).toBeUndefined();
    home.env[variable] = home.path(usual);
    expect(envUnder(usual)).toEqual({ [variable]: home.path(usual) });
  });

  posixIt('knows the usual config folder behind a link', () => {
    const { home, plan } = prepared();
    mkdirSync(home.path('dotfiles'));
    symlinkSync(home.path('dotfiles'), home.path('.claude'));
    expect(plan({ statusPath: home.path('dotfiles/sessions') }).env).toEqual({ CLAUDE_CONFIG_DIR: null });
  });

  it('attaches to a background job under the same rules', () => {
    const { home, claude } = prepared();
    const attach = (id) =>
      attachLaunch({ machine: home.machine, agentCommands: {} }, 'claude', {
        id,
        statusPath: home.path('sessions'),
      });
    expect(attach('ab12')).toEqual({
      command: [claude, 'attach', 'ab12'],
      env: { CLAUDE_CONFIG_DIR: home.home },
    });
    expect(attach('--help')).toBeUndefined();
  });
});

it.each([
  ['billing', 'billing'],
  ['billing #2', 'billing #2'],
  ['shop', undefined],
  ['shop #3', undefined],
  ['code/shop', undefined],
  ['refunds', undefined],
])('takes the name of a past session, "%s", for one that was chosen: %s', (label, expected) => {
  const folders = { project: '/code/shop', cwd: '/code/shop/.claude/worktrees/refunds' };
  expect(chosenName({ label, ...folders })).toBe(expected);
});

describe('the terminal on Windows', () => {
  const windows = { platform: 'win32', env: { SystemRoot: 'C:\\Windows' }, userHome: 'C:\\Users\\me' };

  it('keeps the path of a batch file out of the command line, and the project off its PATH', () => {
    const program = 'C:\\100% & more\\codex.cmd';
    expect(terminalProcess(windows, { command: [program, 'resume', ID], cwd: 'C:\\shop' })).toMatchObject({
      shellPath: 'C:\\Windows\\System32\\cmd.exe',
      shellArgs: expect.stringContaining(`/c ""%OPENPETS_PROGRAM%" resume ${ID} & `),
      env: { OPENPETS_PROGRAM: program, NoDefaultCurrentDirectoryInExePath: '1' },
    });
  });

  it.each([
    ['a folder on a share', '\\\\server\\shop', ID],
    ['an argument that it would read', 'C:\\shop', 'a&b'],
  ])('does without cmd.exe for %s', (_, cwd, arg) => {
    const start = (program) => terminalProcess(windows, { command: [program, arg], cwd });
    expect(start('C:\\claude.exe')).toMatchObject({ shellPath: 'C:\\claude.exe', shellArgs: [arg], cwd });
    expect(() => start('C:\\codex.cmd')).toThrow(refusal('no_batch', 'codex.cmd'));
  });

  it.runIf(IS_WINDOWS).each([0, 3, -1])(
    "starts a batch file like npm's, which ends with %i",
    async (exit) => {
      const home = scratch({ homeName: 'Zoë %OS% & (co)!' });
      home.env.PATH += `;${path.dirname(process.execPath)}`;
      // Wine's cmd.exe looks in the current folder whatever its environment says.
      if (!IS_WINE) home.write(path.join(home.project, 'node.cmd'), '@echo of the project\r\n');
      const script = `console.log(process.argv.slice(1).join(), process.cwd()); process.exit(${exit})`;
      const shim = home.write(
        'codex.cmd',
        `@ECHO off\r\nSETLOCAL\r\nendLocal & goto #_undefined_# 2>NUL || title %COMSPEC% & "node" -e "${script}" -- %*\r\n`,
      );
      const launch = { command: [shim, `--resume=${ID}`], cwd: home.project };
      const { shellPath, shellArgs, cwd, env } = terminalProcess(home.machine, launch);
      const { stdout } = await home.run(shellPath, [shellArgs], {
        cwd,
        env,
        input: '\r\n',
        windowsVerbatimArguments: true,
      });
      expect(stdout).toContain(`--resume=${ID} ${home.project}`);
      expect(/any key/i.test(stdout), stdout).toBe(exit !== 0);
    },
  );
});

if (!IS_WINDOWS)
  describeWith('the terminal on Linux and macOS', provideTmux(), () => {
    // macOS has bash for its `sh`.
    describe.each(['/bin/sh', '/bin/bash'])('under %s', (shellPath) => {
      function started(line, ...args) {
        const home = scratch({ homeName: "Zoë O'Neil $x" });
        const options = terminalProcess(home.machine, {
          command: [home.writeProgram('agent', line), ...args],
          cwd: home.home,
        });
        return { home, terminal: new Tmux(home, asEditorStarts({ ...options, shellPath })) };
      }
      const untilClosed = (terminal) =>
        until(
          () => terminal.tmux('display', '-p', '#{pane_dead}').trim() === '1',
          () => terminal.screen,
        );

      it('keeps an error on screen until Enter, and arguments as they are', async () => {
        const { home, terminal } = started('echo "No $1 in $PWD$TMUX."; exit 1', '$(touch ran) *');
        await terminal.until(/Press Enter/);
        expect(terminal.screen).toContain(`No $(touch ran) * in ${home.home}.`);
        expect(existsSync(home.path('ran'))).toBe(false);
        terminal.tmux('send-keys', 'Enter');
        await untilClosed(terminal);
      });

      it('goes on after Ctrl+Z, leaves Ctrl+C to the agent, and closes with it', async () => {
        const { terminal } = started(
          'trap "echo back" CONT; trap "echo bye; exit 0" INT; echo ready; while :; do read -r line; done',
        );
        await terminal.until(/ready/);
        terminal.tmux('send-keys', 'C-z');
        await terminal.until(/back/);
        terminal.tmux('send-keys', 'C-c');
        await untilClosed(terminal);
        expect(terminal.screen).toMatch(/bye/);
        expect(terminal.screen).not.toMatch(/Press Enter/);
      });
    });
  });
