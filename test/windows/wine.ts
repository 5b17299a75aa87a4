import { spawn } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import path from 'node:path';
import { firstOnPath } from '../../extension/dev/provision';
import { LAB, provide, run } from './tools';

const WINE = path.join(LAB, 'wine');
const PREFIX = path.join(LAB, 'prefix');
export const DRIVE_C = path.join(PREFIX, 'drive_c');

/** Debian 13 has Wine 10. On Debian 12's Wine 8 no agent finishes a turn. */
const SUITE = 'trixie';
const PACKAGES = ['wine', 'wine64', 'libwine', 'libz-mingw-w64', 'libc6'];
const HOST_TOOLS = { patchelf: 'patchelf', ip: 'iproute2' };

function requireHost() {
  if (process.arch !== 'x64' || !firstOnPath('apt-get') || process.getuid() !== 0)
    throw new Error('Wine is set up on Debian for x64, as root. Run this in such a container.');
  const missing = Object.keys(HOST_TOOLS).filter((program) => !firstOnPath(program));
  run('apt-get', ['update', '-qq']);
  run('apt-get', ['install', '-qq', '-y', ...missing.map((program) => HOST_TOOLS[program])]);
}

function debianMirror() {
  const sources = run('apt-get', ['indextargets', '--format', '$(REPO_URI)', 'Label: Debian']);
  const [mirror] = sources.split('\n');
  if (!mirror) throw new Error("None of this machine's apt sources is a Debian mirror. Add one.");
  return mirror;
}

/** Nothing is installed on the system: the packages are unpacked, with the C library that they need. */
function unpackWine() {
  const apt = path.join(WINE, 'apt');
  fs.mkdirSync(path.join(apt, 'partial'), { recursive: true });
  const keyring = '/usr/share/keyrings/debian-archive-keyring.gpg';
  fs.writeFileSync(`${apt}.list`, `deb [signed-by=${keyring}] ${debianMirror()} ${SUITE} main\n`);
  const options = [
    `Dir::Etc::SourceList=${apt}.list`,
    'Dir::Etc::SourceParts=-',
    `Dir::State::Lists=${apt}`,
    `Dir::Cache=${apt}`,
    'Acquire::Languages=none',
  ].flatMap((option) => ['-o', option]);
  run('apt-get', [...options, 'update']);
  run('apt-get', [...options, 'download', ...PACKAGES], { cwd: apt });
  for (const name of fs.readdirSync(apt).filter((file) => file.endsWith('.deb')))
    run('dpkg', ['-x', path.join(apt, name), WINE]);
  fs.rmSync(apt, { recursive: true });

  const libraries = path.join(WINE, 'usr/lib/x86_64-linux-gnu');
  const loader = path.join(libraries, 'ld-linux-x86-64.so.2');
  for (const name of ['wine', 'wineserver']) {
    const program = path.join(WINE, 'usr/lib/wine', name);
    run('patchelf', ['--set-interpreter', loader, '--force-rpath', '--set-rpath', libraries, `${program}64`]);
    fs.rmSync(program, { force: true });
    fs.symlinkSync(`${name}64`, program);
  }
  // The server looks for its code pages one folder too deep, unless they are installed on the system.
  fs.symlinkSync('.', path.join(WINE, 'usr/share/wine/wine'));
  // Debian's install script marks this library as Wine's own. Without the mark, user32.dll does not load.
  const zlib = fs.readFileSync(path.join(WINE, 'usr/x86_64-w64-mingw32/lib/zlib1.dll'));
  zlib.fill(0, 64, 96).write('Wine builtin DLL', 64);
  fs.writeFileSync(path.join(libraries, 'wine/x86_64-windows/zlib1.dll'), zlib);
}

export async function provideWine() {
  provide(WINE, `Wine from Debian ${SUITE}`, () => {
    requireHost();
    unpackWine();
  });
  if (fs.existsSync(path.join(PREFIX, 'system.reg'))) return;
  // With .NET's loader on, Wine would offer to download Mono. PowerShell needs it on afterwards.
  if ((await runInWine(['wineboot', '-i'], { without: 'mscoree,' })) !== 0)
    throw new Error('Wine does not start. Its own words are above.');
}

/**
 * Runs a Windows program with only loopback for a network, and then ends whatever it left running in this prefix. Gives
 * its exit code.
 */
export async function runInWine(command, { without = '', cwd = LAB } = {}) {
  const home = path.join(LAB, 'home');
  fs.mkdirSync(home, { recursive: true });
  // Windows Node cannot write to a Unix pipe or terminal.
  const log = path.join(LAB, 'last-run.log');
  const output = fs.openSync(log, 'w');
  const script = `trap 'wineserver -k; wineserver -w' EXIT; trap 'exit 130' INT TERM; ip link set lo up; wine "$@"`;
  const wine = spawn('unshare', ['--net', 'sh', '-c', script, 'sh', ...command], {
    cwd,
    stdio: ['ignore', output, output],
    env: {
      HOME: home,
      USER: 'tester',
      PATH: `${path.join(WINE, 'usr/lib/wine')}:/usr/sbin:/usr/bin:/sbin:/bin`,
      LANG: 'C.UTF-8',
      WINEPREFIX: PREFIX,
      // Node aborts in a console that has no title.
      NODE_OPTIONS: '--title=node',
      WINEDEBUG: '-all',
      WINEDLLOVERRIDES: `${without}mshtml=;winemenubuilder.exe=d`,
    },
  });
  const follower = spawn('tail', ['-n', '+1', '-f', `--pid=${wine.pid}`, log], { stdio: 'inherit' });
  const [[code]] = await Promise.all([once(wine, 'exit'), once(follower, 'exit')]);
  return code ?? 1;
}
