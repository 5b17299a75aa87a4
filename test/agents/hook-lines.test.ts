import * as fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { launcherPath, namesLauncher } from '../../agents/launcher/commands';
import { runnersOn } from '../../agents/launcher/hook-runner';
import { AGENTS } from '../../agents/registry';
import { windowsProgram } from '../../pets/base/programs';
import { hookEntries, runLine } from '../support/hooks';
import { installLauncher } from '../support/hub';
import { IS_WINDOWS, IS_WINE, until } from '../support/scratch';
import { asWindows, bashOf, POSIX_SHELLS, powerShell } from '../support/shells';
import { describeWith, posixIt, scratch } from '../support/testing';
import { HeadlessWindow } from '../support/window';

const HOOKED = AGENTS.filter(({ hooks }) => hooks);
const HOMES = [
  { homeName: "Zoë O'Neil" },
  { homeName: 'R&D' },
  { homeName: 'home', custom: "O'Neil’s pets $x" },
];
const replyOf = ({ id }) => (id === 'cursor' ? '{}' : '');

async function installed({ homeName, custom }) {
  const home = scratch({ homeName });
  if (custom) home.env.OPENPETS_HOME = home.path(custom);
  await installLauncher(home);
  return home;
}

/** Each of the agent's lines in each way that it is run: by the agent, and by those that borrow its file. */
function runsOf(agent, machine) {
  const borrowers = HOOKED.filter(({ hooks }) => hooks.alsoRuns === agent.id);
  return hookEntries(agent.id, machine).flatMap(({ prompt: { line, runners } }) => [
    ...runners.map((runner) => ({ line, runner, by: agent })),
    ...borrowers.flatMap((by) =>
      runnersOn(machine, by.setup.hookRunners).map((runner) => ({ line, runner, by })),
    ),
  ]);
}

/** `shellsOf` gives the programs that stand for a runner's shell. */
async function expectSound(home, agent, machine, shellsOf) {
  const window = await HeadlessWindow.open(home);
  const runs = runsOf(agent, machine).flatMap((run) =>
    shellsOf(run.runner).map((shell) => ({ ...run, shell })),
  );
  const outcomeOf = async ({ line, runner, by, shell }, session) => {
    const sender = by.id === 'cursor' ? by : agent;
    const outcome = await runLine(home, runner, line, JSON.stringify(sender.hooks.sample(session)), {
      shell,
    });
    return { ...outcome, stdout: outcome.stdout.trim() };
  };
  const told = ({ by, runner, shell, line }) => `${by.id}, ${runner.payload}, ${shell}: ${line}`;
  const quiet = { code: 0, stdout: replyOf(agent) };

  for (const [index, run] of runs.entries()) {
    expect(namesLauncher(machine, run.line), told(run)).toBe(true);
    // Where Claude's line must be PowerShell's, Devin's bash can only ignore it.
    if (run.by !== agent && run.runner.shell === 'bash' && /^\.["']/.test(run.line)) continue;
    expect(await outcomeOf(run, `s${index}`), told(run)).toMatchObject({ ...quiet, stderr: '' });
    await until(() => window.sessions.some(({ id }) => id === `s${index}`), told(run));
  }
  // Under Wine, bash cannot start a program and go on.
  const expectHarmless = async () => {
    for (const run of runs.filter(({ runner }) => !IS_WINE || runner.shell !== 'bash'))
      expect(await outcomeOf(run, 'unheard'), told(run)).toMatchObject(quiet);
  };
  const bin = path.dirname(launcherPath(home.machine));
  home.writeProgram(path.join(bin, 'openpets'), 'echo noise && exit 2');
  await expectHarmless();
  fs.rmSync(bin, { recursive: true });
  await expectHarmless();
  expect(fs.readdirSync(home.project)).toEqual([]);
}

const LIKE_GEMINI = ['gemini', 'qwen'];

describe.each(HOMES)(
  'a hook arrives in silence, and is harmless with the launcher broken or gone, in %j',
  (place) => {
    posixIt.each(HOOKED)('$id on macOS and Linux', async (agent) => {
      const home = await installed(place);
      await expectSound(home, agent, home.machine, () => POSIX_SHELLS);
    });

    describeWith('on Windows', powerShell, () => {
      it.each(HOOKED)('$id', { timeout: 180_000 }, async (agent) => {
        const home = await installed(place);
        const machine = asWindows(home, launcherPath(home.machine));
        const cmd = IS_WINDOWS ? [windowsProgram(machine, 'cmd')] : [];
        await expectSound(home, agent, machine, ({ shell }) =>
          shell === 'cmd' ? cmd : [shell === 'bash' ? bashOf(home) : powerShell.powerShell],
        );
      });
    });
  },
);

describe.skipIf(IS_WINDOWS).each(HOOKED)("$id's Windows line, in a file that others share,", (agent) => {
  it.each(['Zoë', 'R&D'])('blocks nothing and writes nothing in sh, from the profile %s', async (name) => {
    const home = scratch();
    const machine = { platform: 'win32', userHome: `C:\\Users\\${name}`, env: {} };
    // Gemini and Qwen never use dash, which rejects their spelling of the profile.
    const shells = POSIX_SHELLS.filter((shell) => !LIKE_GEMINI.includes(agent.id) || shell.endsWith('bash'));
    for (const { prompt } of hookEntries(agent.id, machine))
      for (const shell of shells) {
        const { code } = await home.run(shell, ['-c', prompt.line]);
        expect([shell, code], prompt.line).toEqual([shell, expect.toSatisfy((exit) => exit !== 2)]);
      }
    expect(fs.readdirSync(home.project)).toEqual([]);
  });
});

describe('on Windows', () => {
  const machine = { platform: 'win32', userHome: "C:\\Users\\Zoë O'Neil", env: {} };
  const hooksOf = (id, on = machine) =>
    hookEntries(id, on).flatMap(
      ({ events, tables }) =>
        tables ?? Object.entries(events).map(([event, item]) => ({ event, ...(item.hooks?.[0] ?? item) })),
    );

  it('every limit allows for a cold PowerShell, except the two that Codex would warn of', () => {
    const short = HOOKED.flatMap(({ id }) =>
      hooksOf(id)
        .filter(
          ({ timeout, timeoutSec = timeout }) => timeoutSec / (LIKE_GEMINI.includes(id) ? 1000 : 1) < 15,
        )
        .map(({ event }) => `${id} ${event}`),
    );
    expect(short).toEqual(['codex Interrupt', 'codex SessionEnd']);
  });

  it('only a hook with that limit waits to be traced', () => {
    const hurried = HOOKED.flatMap(({ id }) =>
      hooksOf(id).filter((hook) => !JSON.stringify(hook).includes('--may-wait')),
    );
    expect(hurried.map(({ timeout }) => timeout)).toEqual([3, 3]);
  });

  it('Claude is left to choose Git Bash, unless cmd would split the path there', () => {
    const shellsIn = (on) => [...new Set(hooksOf('claude', on).map(({ shell }) => shell))];
    expect([shellsIn(machine), shellsIn({ ...machine, userHome: 'C:\\Users\\R&D' })]).toEqual([
      [undefined],
      ['powershell'],
    ]);
  });

  it("Gemini's line has no name that Gemini could take for a variable of the user's", () => {
    expect(hooksOf('gemini')[0].command).not.toMatch(/\$\w|\$\{\w+\}/);
  });
});
