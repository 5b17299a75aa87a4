// Runs the core tests and those in this folder on Windows Node under Wine. Arguments go to vitest.
import { CHECKOUT, copyCheckout, providePrograms } from './drive';
import { provideWine, runInWine } from './wine';

async function main() {
  await provideWine();
  providePrograms();
  copyCheckout();
  const vitest = ['node_modules/vitest/vitest.mjs', 'run', '--project', 'core', '--project', 'windows'];
  const command = ['C:\\node\\node.exe', 'test/windows/in-console.cjs', ...vitest, ...process.argv.slice(2)];
  process.exitCode = await runInWine(command, { cwd: CHECKOUT });
}

void main();
