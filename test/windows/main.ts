// Runs the core tests and those in this folder on Windows Node under Wine. Arguments go to vitest.
import { CHECKOUT, copyCheckout, providePrograms } from './drive';
import { provideWine, runInWine } from './wine';

const NODE = 'C:\\node\\node.exe';

async function main() {
  await provideWine();
  providePrograms();
  copyCheckout();
  const inConsole = (...command) =>
    runInWine([NODE, 'test/windows/in-console.cjs', ...command], { cwd: CHECKOUT });
  // The first import compiles it, which no hook should have to wait for.
  await inConsole('powershell', '-NoProfile', '-Command', 'Import-Module ProcessList');
  const vitest = ['node_modules/vitest/vitest.mjs', 'run', '--project', 'core', '--project', 'windows'];
  process.exitCode = await inConsole(NODE, ...vitest, ...process.argv.slice(2));
}

void main();
