// Runs on Windows Node under Wine. PowerShell hangs without a console, so this gives the tests a hidden one.
const { spawn } = require('node:child_process');
const { writeSync } = require('node:fs');

const child = spawn(process.argv[2], process.argv.slice(3), {
  windowsHide: true,
  env: {
    ...process.env,
    PATH: `C:\\node;${process.env.PATH}`,
    OPENPETS_TEST_BASH: 'C:\\msys\\Library\\usr\\bin\\bash.exe',
    OPENPETS_TEST_NODE_OPTIONS: process.env.NODE_OPTIONS,
    OPENPETS_TEST_WINE: '1',
    NO_COLOR: '1',
    POWERSHELL_TELEMETRY_OPTOUT: '1',
    POWERSHELL_UPDATECHECK: 'Off',
  },
});
for (const stream of [child.stdout, child.stderr]) stream.on('data', (bytes) => writeSync(1, bytes));
child.on('exit', (code) => setTimeout(() => process.exit(code ?? 1), 300));
