import * as fs from 'node:fs';
import path from 'node:path';
import { ROOT } from '../../extension/dev/folders';
import { installFromConda } from '../../extension/dev/provision';
import { agentPackages, NPM_FLAGS } from '../support/provision';
import { hasReleased, RELEASED, UNPACKED, unpackReleased } from '../support/released';
import { provide, run } from './tools';
import { DRIVE_C } from './wine';

/** What is put on Wine's drive C:. It must really be there: on Z:, the paths would be those of Linux. */

export const CHECKOUT = path.join(DRIVE_C, 'checkout');
const POWERSHELL = path.join(DRIVE_C, 'windows/system32/WindowsPowerShell/v1.0');
const FOR_WINDOWS = ['--os=win32', '--cpu=x64', '--force', ...NPM_FLAGS];

function fromConda(folder, spec, finish = () => undefined) {
  provide(folder, `${spec} for Windows`, () => {
    if (!installFromConda(folder, [spec], ['--platform', 'win-64']))
      throw new Error(`${spec} could not be installed from conda-forge. Put micromamba on PATH.`);
    finish();
  });
}

export function providePrograms() {
  fromConda(path.join(DRIVE_C, 'node'), 'nodejs=22.22.2');
  fromConda(path.join(DRIVE_C, 'msys'), 'm2-bash=5.2.037.2');
  const pwsh = path.join(DRIVE_C, 'pwsh');
  fromConda(pwsh, 'powershell=7.5.4', () => {
    // Windows PowerShell cannot be had, and Wine's is a stub. PowerShell 7 takes its place and its name.
    fs.rmSync(POWERSHELL, { recursive: true, force: true });
    fs.renameSync(path.join(pwsh, 'powershell'), POWERSHELL);
    fs.copyFileSync(path.join(POWERSHELL, 'pwsh.exe'), path.join(POWERSHELL, 'powershell.exe'));
    fs.rmSync(path.join(POWERSHELL, 'Modules/CimCmdlets'), { recursive: true });
  });
  fs.cpSync(path.join(__dirname, 'ProcessList'), path.join(POWERSHELL, 'Modules/ProcessList'), {
    recursive: true,
  });

  const agents = path.join(CHECKOUT, '.cache/agents');
  const wanted = Object.entries(agentPackages('win32', 'x64')).map((entry) => entry.join('@'));
  provide(agents, wanted.join(' '), () => {
    fs.mkdirSync(agents);
    fs.writeFileSync(path.join(agents, 'package.json'), '{}');
    run('npm', ['install', ...FOR_WINDOWS, ...wanted], { cwd: agents });
  });
}

/** The working tree as it is now, with its build and the Windows builds of its packages. */
export function copyCheckout() {
  for (const name of fs.readdirSync(CHECKOUT).filter((kept) => !['.cache', 'node_modules'].includes(kept)))
    fs.rmSync(path.join(CHECKOUT, name), { recursive: true });
  const files = run('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], { cwd: ROOT });
  for (const name of [...files.split('\0'), 'dist', 'openpets.vsix', '.cache/art'])
    if (name && fs.existsSync(path.join(ROOT, name)))
      fs.cpSync(path.join(ROOT, name), path.join(CHECKOUT, name), { recursive: true });
  const released = path.join(CHECKOUT, UNPACKED);
  if (hasReleased) provide(released, `the source of ${RELEASED}`, () => unpackReleased(released));
  const lock = run('git', ['hash-object', 'package-lock.json'], { cwd: ROOT }).trim();
  provide(path.join(CHECKOUT, 'node_modules'), `the packages of lockfile ${lock}`, () =>
    run('npm', ['ci', '--include=dev', ...FOR_WINDOWS], { cwd: CHECKOUT }),
  );
}
