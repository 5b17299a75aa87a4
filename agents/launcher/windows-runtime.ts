import { mkdir, readdir, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';

/**
 * cmd reads a script in the console's code page, which garbles a path such as C:\Users\Zoë, but it reads a folder's
 * listing whole. So each such name in the runtime's path is kept as the name of an empty file.
 */

const NAMES_FOLDER = 'runtime-names';

/** Leaves those files in `lib`, and gives the text of `runtime.cmd`, which puts the path together again. */
export async function spellRuntimeForCmd(lib: string, runtime: string): Promise<string> {
  // Those at odd places are the names that are not ASCII.
  const pieces = runtime.split(/((?<=^|\\)[^\\]*\P{ASCII}[^\\]*)/u);
  let script = '';
  for (const [index, piece] of pieces.entries()) {
    const start = `@set "OPENPETS_RUNTIME=${index === 0 ? '' : '%OPENPETS_RUNTIME%'}`;
    if (index % 2 === 0) {
      script += `${start}${piece.replaceAll('%', '%%')}"\r\n`;
    } else {
      await keepOnly(path.join(lib, NAMES_FOLDER, String(index)), piece);
      script += `@for /r "%~dp0${NAMES_FOLDER}\\${index}" %%N in (*) do ${start}%%~nxN"\r\n`;
    }
  }
  return script;
}

async function keepOnly(folder: string, name: string): Promise<void> {
  await mkdir(folder, { recursive: true });
  const found = await readdir(folder);
  for (const other of found) if (other !== name) await rm(path.join(folder, other));
  if (!found.includes(name)) await writeFile(path.join(folder, name), '');
}
