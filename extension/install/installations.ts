import { createHash } from 'node:crypto';
import { existsSync, readdirSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { fieldsOf, textOf } from '../../pets/base/json';
import { readJsonFile } from '../../pets/base/json-file';
import { type Machine, openPetsHome } from '../../pets/base/machine';
import { isSamePath } from '../../pets/base/paths';

const FORMAT_VERSION = 1;
const MAX_BYTES = 1024 * 1024;

function registerFolder(machine: Machine): string {
  return path.join(openPetsHome(machine), 'editors');
}

/** Notes the editor's extensions folder, which outlasts updates. One file an editor, so that two never collide. */
export async function noteInstallation(machine: Machine, extensionPath: string): Promise<void> {
  const extensions = path.dirname(extensionPath);
  const file = path.join(
    registerFolder(machine),
    `${createHash('sha256').update(extensions).digest('hex').slice(0, 16)}.json`,
  );
  if (readJsonFile(file, MAX_BYTES)) return;
  await mkdir(registerFolder(machine), { recursive: true, mode: 0o700 });
  await writeFile(file, JSON.stringify({ version: FORMAT_VERSION, extensions }), { mode: 0o600 });
}

/** Whether any editor has another copy than the one at `extensionPath`: another editor's, or a later version. */
export function isInstalledElsewhere(machine: Machine, extensionPath: string): boolean {
  const list = (folder: string): string[] => (existsSync(folder) ? readdirSync(folder) : []);
  const noted = list(registerFolder(machine)).flatMap(
    (name) =>
      textOf(fieldsOf(readJsonFile(path.join(registerFolder(machine), name), MAX_BYTES)).extensions) ?? [],
  );
  return [...noted, path.dirname(extensionPath)].some((extensions) => {
    // An editor lists here the folders that it has uninstalled but not yet deleted.
    const obsolete = fieldsOf(readJsonFile(path.join(extensions, '.obsolete'), MAX_BYTES));
    return list(extensions).some(
      (name) =>
        /\.openpets-editor-\d/.test(name) &&
        !obsolete[name] &&
        !isSamePath(path.join(extensions, name), extensionPath),
    );
  });
}
