// Runs the core tests and those in this folder under Wine. Arguments go to vitest.
import { runOnWindowsNode } from './windows-node';

const VITEST = ['node_modules/vitest/vitest.mjs', 'run', '--project', 'core', '--project', 'windows'];

void runOnWindowsNode([...VITEST, ...process.argv.slice(2)]).then((code) => process.exit(code));
