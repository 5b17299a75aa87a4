import { CHECKOUT, copyCheckout, providePrograms } from './drive';
import { provideWine, runInWine } from './wine';

const NODE = 'C:\\node\\node.exe';

const inConsole = (...command) =>
  runInWine([NODE, 'test/windows/in-console.cjs', ...command], { cwd: CHECKOUT });

/** Installs what is missing, and runs Windows Node in a copy of the checkout. Gives its exit code. */
export async function runOnWindowsNode(args) {
  await provideWine();
  providePrograms();
  copyCheckout();
  // The first import compiles it, which no hook should have to wait for.
  await inConsole('powershell', '-NoProfile', '-Command', 'Import-Module ProcessList');
  return inConsole(NODE, ...args);
}
