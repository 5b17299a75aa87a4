// Preloaded into the CLI: makes the nth change to the disk fail with FAULT, or kills the process just before it.
const fs = require('node:fs');

const [fault, at] = process.env.FAULT.split(':');
let changes = 0;

function sabotage(holder, name, fail) {
  const real = holder[name];
  holder[name] = (...args) => {
    const isLock = String(args[0]).endsWith('.lock');
    if (isLock || ++changes !== Number(at)) return real(...args);
    if (fault === 'kill') process.kill(process.pid, 'SIGKILL');
    return fail(Object.assign(new Error(fault), { code: fault }), args);
  };
}

sabotage(fs, 'rename', (error, args) => args.at(-1)(error));
for (const name of ['writeFile', 'rename', ...(fault === 'kill' ? ['rmdir', 'unlink'] : [])])
  sabotage(fs.promises, name, (error) => Promise.reject(error));
