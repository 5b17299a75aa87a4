import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, it } from 'vitest';
import { openPromise } from 'yauzl';
import { VSIX } from '../../extension/dev/code-server';
import { CACHE, ROOT } from '../../extension/dev/folders';
import { VERSION } from '../../pets/base/version';
import { describeWith, scratch } from '../support/testing';
import { Editor, linkEditorCommand, provideEditor } from './editor';

const provided = provideEditor();

/** npm needs this machine's own registry settings, so it alone runs outside the scratch environment. */
const run = (program, args, cwd) => execFileSync(program, args, { cwd, encoding: 'utf8', stdio: 'pipe' });

/** The files as they are now, committed or not, without anything that was built. */
function checkout(home) {
  const folder = path.join(home.root, 'checkout');
  const files = run('git', ['ls-files', '--cached', '--others', '--exclude-standard'], ROOT)
    .trim()
    .split('\n');
  for (const file of files.filter((name) => existsSync(path.join(ROOT, name))))
    cpSync(path.join(ROOT, file), path.join(folder, file));
  const identity = [
    '-c',
    'user.name=test',
    '-c',
    'user.email=test@example.invalid',
    '-c',
    'commit.gpgsign=false',
  ];
  for (const args of [['init'], ['add', '.'], [...identity, 'commit', '--no-verify', '-m', 'All']])
    run('git', args, folder);
  return folder;
}

const SOURCES = {
  'npm pack': (home) => {
    const folder = checkout(home);
    // The git URL builds from nothing, so this one may skip the slow parts.
    symlinkSync(path.join(ROOT, 'node_modules'), path.join(folder, 'node_modules'), 'junction');
    for (const name of ['art', 'wasm'])
      cpSync(path.join(CACHE, name), path.join(folder, '.cache', name), { recursive: true });
    run('npm', ['pack', '--pack-destination', home.root], folder);
    return path.join(home.root, `openpets-editor-${VERSION}.tgz`);
  },
  'a git URL': (home) => `git+${pathToFileURL(checkout(home))}`,
};

it('the VSIX holds only what runs, with licence notices, within its size', async () => {
  const zip = await openPromise(VSIX);
  const names = [];
  for await (const { fileName } of zip.eachEntry()) names.push(fileName.replace('extension/', ''));
  expect(names).toContain('dist/THIRD-PARTY-NOTICES.txt');
  expect(
    names.filter(
      (name) =>
        !/^(?:dist\/|extension\/walkthrough\/|package.*json$|readme|changelog|LICENSE|extension\.vsix|\[Content)/.test(
          name,
        ),
    ),
  ).toEqual([]);
  expect(readFileSync(path.join(ROOT, 'dist', 'THIRD-PARTY-NOTICES.txt'), 'utf8')).toMatch(
    /libwebp[\s\S]*resvg/,
  );
  expect(statSync(VSIX).size).toBeLessThan(3_000_000);
});

describeWith('the npm package', provided, () => {
  it.each(Object.keys(SOURCES))('from %s installs the extension, and connects an agent', async (source) => {
    const home = scratch();
    const prefix = path.dirname(home.write(path.join(home.root, 'elsewhere', 'package.json'), {}));
    run('npm', ['install', '--no-audit', '--no-fund', SOURCES[source](home)], prefix);
    const openpets = path.join(prefix, 'node_modules', '.bin', 'openpets');
    home.link('node', process.execPath);
    linkEditorCommand(home, provided);
    expect(await home.run(openpets, ['editor', 'install'])).toMatchObject({
      code: 0,
      stdout: expect.stringContaining('Installed.'),
    });
    expect((await home.run(openpets, ['configure', '--agent', 'pi', '--global', '--yes'])).code).toBe(0);
    if (source === 'npm pack') {
      expect((await home.run(openpets, ['pets', 'hatch'])).stdout).toContain('Hatched');
      expect((await home.run(openpets, ['pets', 'export', 'bolt', 'bolt.zip'])).code).toBe(0);
      return;
    }

    // The one that was built from nothing also has to move the pet.
    const window = await (await Editor.start(home, provided, { install: false })).openWindow();
    await window.webview();
    expect((await home.run(openpets, ['react', 'testing'])).code).toBe(0);
    await window.untilStatus(/Testing/);
  });
});
