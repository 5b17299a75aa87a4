import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { ROOT } from '../../extension/dev/folders';
import { translateWith } from '../../pets/base/l10n';

it("no message is put into words before the editor's translator is there, and every one after", async () => {
  const asked = [];
  translateWith((message) => asked.push(message) && `«${message}»`);
  // Scripts and plugins act as they load, and what imports vscode cannot load here.
  const modules = ['pets', 'agents', 'extension/hub', 'extension/views', 'extension/window']
    .flatMap((folder) =>
      readdirSync(path.join(ROOT, folder), { recursive: true }).map((name) => path.join(ROOT, folder, name)),
    )
    .filter((file) => file.endsWith('.ts') && /\bt\(/.test(readFileSync(file, 'utf8')))
    .filter((file) => !readFileSync(file, 'utf8').includes("from 'vscode'"));
  for (const file of modules) await import(file);
  expect([modules.length > 30, asked]).toEqual([true, []]);
  expect((await import('../../pets/pet')).FIRST_PET.description).toMatch(/^«/);
});
