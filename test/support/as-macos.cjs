// Makes Node on Linux take the macOS branches. Its `ps` takes the same options; its disks still tell letter cases apart.
const fs = require('node:fs');

Object.defineProperty(process, 'platform', { value: 'darwin' });
for (const name of ['readFileSync', 'readdirSync']) {
  const real = fs[name];
  fs[name] = (file, ...rest) => real(String(file).startsWith('/proc/') ? '/no/such/file' : file, ...rest);
}
require('node:module').syncBuiltinESMExports();
