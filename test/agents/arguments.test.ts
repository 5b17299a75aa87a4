// What the CLI gets of a command line that is typed on Windows.
import * as fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { linkLauncher } from '../../agents/launcher/link';
import { powerShellEntry, syncPowerShellEntry } from '../../agents/launcher/powershell-entry';
import { posixQuote } from '../../agents/launcher/quoting';
import { POWERSHELL_FLAGS } from '../../pets/base/programs';
import { VERSION } from '../../pets/base/version';
import { installLauncher } from '../support/hub';
import { packFiles, writePack } from '../support/packs';
import { DIST, IS_WINDOWS, until } from '../support/scratch';
import { asWindows, bashOf, powerShell } from '../support/shells';
import { describeWith, scratch } from '../support/testing';
import { HeadlessWindow } from '../support/window';

const ECHO = 'console.log(encodeURIComponent(JSON.stringify(process.argv.slice(2))))';
const echoed = (stdout) =>
  stdout
    .trim()
    .split(/\s+/)
    .map((line) => JSON.parse(decodeURIComponent(line)));

/** `node $ECHO` prints its arguments. */
async function prepared(homeName) {
  const home = scratch({ homeName });
  await installLauncher(home);
  const bin = path.dirname(home.launcher);
  Object.assign(home.env, {
    PATH: [bin, path.dirname(process.execPath), home.env.PATH].join(path.delimiter),
    ECHO: home.write(path.join(home.root, 'echo.js'), ECHO),
  });
  if (IS_WINDOWS) await syncPowerShellEntry(home.setupEnv);
  else fs.copyFileSync(path.join(DIST, 'launcher.ps1'), path.join(bin, 'openpets.ps1'));
  asWindows(home);
  return home;
}

const inPowerShell = (home, script) => home.run(powerShell.powerShell, [...POWERSHELL_FLAGS, script]);

describe.each(["Zoë O'Neil", 'R&D'])('in the profile %s', (homeName) => {
  describeWith('PowerShell', powerShell, () => {
    // Elsewhere PowerShell would find the `sh` launcher first.
    const name = IS_WINDOWS ? 'openpets' : 'openpets.ps1';

    it('hands over each argument as it was typed', { timeout: 120_000 }, async () => {
      const home = await prepared(homeName);
      const rows = [
        [`"Q&A" '[1].map(x=>x+1)' 'a|b' '%PATH%' '^!'`, ['Q&A', '[1].map(x=>x+1)', 'a|b', '%PATH%', '^!']],
        [`'' 'say "hi"' 'C:\\a b\\' 'Zoë 猫'`, ['', 'say "hi"', 'C:\\a b\\', 'Zoë 猫']],
        ['-- --watch -p:Name=a,b 007 1.10 a,007', ['--', '--watch', '-p:Name=a,b', '007', '1.10', 'a,007']],
        ['$list $null (1 + 1) @list', ['x', 'y z', '2', 'x', 'y z']],
      ];
      const lines = rows.map(([typed]) => `${name} run -- node $env:ECHO ${typed}`);
      const piped = `'' | ${name} run -- node -p 1 | ${name} run node $env:ECHO a b c d`;
      const bare = `& '${name}' run node $env:ECHO -p:A=1 -Db.c=2 -- --watch`;
      const { stdout, stderr } = await inPowerShell(
        home,
        ["Set-StrictMode -Version Latest; $list = 'x', 'y z'", ...lines, bare, piped].join('; '),
      );
      expect([echoed(stdout), stderr]).toEqual([
        [...rows.map(([, words]) => words), ['-p:A=1', '-Db.c=2', '--', '--watch'], ['a', 'b', 'c', 'd']],
        '',
      ]);
      expect(fs.readdirSync(home.project)).toEqual([]);
    });

    it('passes input and the exit code through, and leaves no variable behind', async () => {
      const home = await prepared(homeName);
      const script = `'process.stdin.pipe(process.stdout); process.exitCode = process.env.OPENPETS_ARGUMENTS ? 9 : 3'`;
      const { stdout } = await inPowerShell(
        home,
        `'hi' | ${name} run -- node -e ${script}; $LASTEXITCODE; Test-Path Env:OPENPETS_ARGUMENTS`,
      );
      expect(stdout.trim().split(/\s+/)).toEqual(['hi', '3', 'False']);
    });
  });

  describe.runIf(IS_WINDOWS)('on Windows', () => {
    const inCmd = (home, line) =>
      home.run(home.env.ComSpec, ['/d', '/s', '/c', `"${line}"`], { windowsVerbatimArguments: true });
    // Read into bash itself, which under Wine cannot start a script.
    const inBash = (home, words) =>
      home.run(bashOf(home), [
        '-c',
        `. "$0" ${words.map(posixQuote).join(' ')}`,
        asBashSeesIt(home.launcher.slice(0, -4)),
      ]);
    const asBashSeesIt = (file) =>
      `/proc/cygdrive/${file[0].toLowerCase()}${file.slice(2).replaceAll('\\', '/')}`;

    it('cmd hands over quoted arguments', async () => {
      const home = await prepared(homeName);
      const { stdout } = await inCmd(home, 'openpets run -- node "%ECHO%" "Q&A" "x=>x+1" "Hi! Zoë!" ""');
      expect(echoed(stdout)).toEqual([['Q&A', 'x=>x+1', 'Hi! Zoë!', '']]);
    });

    it('Git Bash hands over arguments, words that look like paths, and paths', async () => {
      const home = await prepared(homeName);
      const words = ['Q&A', 'x=>x+1', 'say "hi"', "O'Neil", 'Zoë 猫', ''];
      expect(
        echoed((await inBash(home, ['run', '--', process.execPath, home.env.ECHO, ...words])).stdout),
      ).toEqual([words]);
      const window = await HeadlessWindow.open(home);
      await inBash(home, ['say', '/clear is done']);
      await until(() => window.speech.includes('/clear is done'));
      const pack = writePack(home, "O'Neil", await packFiles());
      const typed = `/${pack[0].toLowerCase()}${pack.slice(2).replaceAll('\\', '/')}`;
      expect((await inBash(home, ['pets', 'validate', typed])).stdout).toContain('is valid');
    });
  });
});

it.runIf(IS_WINDOWS)(
  'the script is only there, and beside the link, while the policy lets PowerShell run it',
  async () => {
    const home = await prepared('home');
    const { file } = await linkLauncher(home.machine);
    const scripts = [powerShellEntry(home.machine), file.replace(/cmd$/, 'ps1')];
    await syncPowerShellEntry(home.setupEnv);
    expect(scripts.map(fs.existsSync)).toEqual([true, true]);
    expect((await inPowerShell(home, `& '${scripts[1]}' --version`)).stdout.trim()).toBe(VERSION);
    // A real policy would have to be set in the user's own registry.
    await syncPowerShellEntry(home.setupEnv, async () => 'Restricted');
    expect(scripts.map(fs.existsSync)).toEqual([false, false]);
    expect((await inPowerShell(home, 'openpets --version')).stdout.trim()).toBe(VERSION);
    expect((await home.cli(['doctor'])).stdout).toContain('Set-ExecutionPolicy');
  },
);
