import * as fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { backupsFolder } from '../../../agents/setup/backups';
import { changeSetup, disconnectAll } from '../../../agents/setup/flow';
import { previewOf, unifiedDiff } from '../../../agents/setup/preview';
import { readSavedText } from '../../../pets/base/text-encoding';
import { posixIt } from '../../support/testing';
import { hasServer, SAVED_AS, SECRET, TARGETS, targetIn, usersFile } from './targets';

function withUsersFiles(row, save = (text) => text) {
  const target = targetIn(row);
  for (const file of target.files.filter(({ shared }) => shared))
    target.home.write(file.file, save(usersFile(file)), { mode: 0o640 });
  return target;
}

async function expectRefusal(target, message) {
  const before = target.home.tree();
  await expect(target.install()).rejects.toThrow(message);
  expect(target.home.tree()).toEqual(before);
}

const isSubsequence = (part, whole) =>
  [...whole].reduce((matched, character) => matched + Number(part[matched] === character), 0) === part.length;

describe.each(TARGETS)('$name', (row) => {
  it('installs from nothing, once, and removes every file and folder that it made', async () => {
    const target = targetIn(row);
    expect(target.statuses()).toEqual(['not-installed']);
    await target.install();
    const installed = target.home.tree();
    expect(target.statuses()).toEqual(['installed']);
    expect(Object.values(installed).join()).not.toMatch(/npx -y|@open-pets/);
    expect((await target.install()).changes).toEqual([]);
    await target.install({ pet: 'bolt' });
    await target.install({ pet: null });
    expect(target.home.tree()).toEqual(installed);
    await target.remove();
    expect(target.home.tree()).toEqual({});
  });

  it.each(Object.keys(SAVED_AS))(
    "only adds to the user's files saved %s, and gives their bytes back",
    async (style) => {
      const target = withUsersFiles(row, SAVED_AS[style]);
      const before = target.home.tree();
      const { changes } = await target.install();
      expect(target.statuses()).toEqual(['installed']);
      for (const change of changes.filter((edit) => edit.before)) {
        const [old, next] = [readSavedText(change.before), readSavedText(change.after)];
        expect(isSubsequence(old.text.trim(), next.text)).toBe(true);
        expect([next.encoding, next.marks]).toEqual([old.encoding, old.marks]);
        if (!/(?<!\r)\n/.test(old.text) && old.text.includes('\r\n'))
          expect(next.text).not.toMatch(/(?<!\r)\n/);
        if (old.text.includes('\t')) expect(next.text).not.toMatch(/^ {2}/m);
        if (process.platform !== 'win32') expect(fs.statSync(change.realPath).mode & 0o777).toBe(0o640);
      }
      expect((await target.install()).changes).toEqual([]);
      await target.remove();
      expect(target.home.tree()).toEqual(before);
    },
  );

  it('keeps what the user added in between', async () => {
    const target = targetIn(row);
    await target.install();
    const shared = target.files.filter((file) => file.shared);
    const added = {
      text: (text) => `${text}Mine\n`,
      toml: (text) => `${text}\n[mine]\n`,
      json: (text) => text.replace('{', '{"mine": 1,'),
    };
    for (const { file, kind } of shared) target.home.write(file, added[kind](target.home.read(file)));
    const neighbour = target.home.write(path.join(target.files[0].file, '..', 'theirs.txt'), 'x');
    await target.remove();
    expect(target.home.read(neighbour)).toBe('x');
    for (const { file } of shared) expect(target.home.read(file)).toMatch(/mine/i);
    expect(Object.values(target.home.tree()).join()).not.toMatch(/openpets/i);
  });

  it('removes each part alone, in any order', async () => {
    const target = withUsersFiles(row);
    const before = target.home.tree();
    const { parts } = await target.install();
    for (const [index, { part }] of parts.entries()) {
      await target.remove({ parts: [part] });
      expect(target.inspect().map(({ status }) => status)).toEqual(
        parts.map((_, other) => (other <= index ? 'not-installed' : 'installed')),
      );
    }
    expect(target.home.tree()).toEqual(before);
  });

  it('leaves everything untouched when one file is broken, and says where', async () => {
    const damage = {
      json: [
        ['{\n  "a": 1\n  "b": 2\n}', ':3: .*not valid JSON'],
        ['{\n  "a": [', ':2: .*ends too early'],
        ['\n[]', ':2: .*one JSON object'],
        ['\0\0\0\0', ': .*not a text file'],
      ],
      toml: [['a = 1\nb = "', ':2: .*not valid TOML']],
    };
    const target = targetIn(row);
    // What is in the mod's way only leaves the mod out.
    const files = target.files.filter(({ isInOurFolder }) => !isInOurFolder);
    for (const { file, kind, jsonc, entries, maxBytes = 1024 * 1024 } of files) {
      const [{ markers, atRoot, path: [root] = [atRoot ? 'Stop' : 'hooks'] }] = entries;
      // A file that is wholly ours is never parsed.
      const cases = entries[0].kind === 'file' ? [] : [...(damage[kind] ?? [])];
      if (kind === 'toml' && entries[0].kind !== 'file')
        cases.push([`\n${root} = 3`, ':2: .*must be a (?:table|list)']);
      if (kind === 'json')
        cases.push([`{\n"${root}": 3}`, ':2: .*must be'], [`{"${root}": {},\n"${root}": {}}`, ':2: .*twice']);
      if (kind === 'json' && !jsonc)
        cases.push(['{\n"a": 1,\n}', ':2: .*trailing comma'], ['{\n// no\n}', ':2: .*comment']);
      if (markers)
        cases.push(
          [`a\n${markers.start}\n`, ':2: .*no partner'],
          [`${markers.start}\n${markers.end}\n`.repeat(2), ':3: .*twice'],
        );
      if (maxBytes <= 1024 * 1024) cases.push([' '.repeat(maxBytes + 1), ': .*larger than the limit']);
      for (const [content, message] of cases) {
        target.home.write(file, content);
        await expectRefusal(target, new RegExp(path.basename(file) + message));
      }
      fs.rmSync(file);
      fs.mkdirSync(file);
      await expectRefusal(target, 'not a regular file');
      fs.rmdirSync(file);
      target.home.write(file, '', { mode: 0o444 });
      await expectRefusal(target, 'read-only');
      fs.rmSync(file, { force: true });
    }
  });

  it("leaves the desktop app's entry alone without force, and brings it back on removal", async () => {
    const target = targetIn(row);
    const { file, kind, entries } = target.files[0];
    const theirs = { command: 'npx', args: ['-y', '@open-pets/cli', 'mcp'] };
    const nested = () => entries[0].path.reduceRight((value, key) => ({ [key]: value }), theirs);
    target.home.write(
      file,
      {
        text: () => '// Their own plugin\n',
        toml: () => '[mcp_servers.openpets]\ncommand = "npx"\n',
        json: nested,
      }[kind](),
    );
    const before = target.home.tree();
    expect(target.statuses()).toContain('custom');
    await expectRefusal(target, '--force');
    await target.remove();
    expect(target.home.tree()).toEqual(before);
    await target.install({ force: true });
    expect(target.statuses()).toEqual(['installed']);
    await target.remove();
    expect(target.home.tree()).toEqual(before);
  });

  posixIt('edits through a dotfiles link, but not out of a project or into nothing', async () => {
    const target = targetIn(row);
    const { file } = target.files[0];
    const real = target.home.path('dots', 'config');
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.symlinkSync(real, file);
    await expectRefusal(target, 'leads nowhere');
    target.home.write(real, '');
    if (file.startsWith(target.home.project)) return expectRefusal(target, 'outside the project');
    await target.install();
    expect(fs.readlinkSync(file)).toBe(real);
    expect(target.home.read(real)).toContain('openpets');
    await target.remove();
    return expect(target.home.read(file)).toBe('');
  });

  it("shows our entries in a preview, and none of the user's secrets", () => {
    const previews = withUsersFiles(row).plan().changes.map(previewOf);
    expect(previews.map(unifiedDiff).join()).toMatch(/^\+.*openpets/im);
    expect(JSON.stringify(previews)).not.toContain(SECRET);
  });

  it('builds on a file that changed while the user was asked', async () => {
    const target = targetIn(row);
    const late = { json: '{"late": true}', toml: 'late = true\n', text: 'A late line\n' };
    const consent = async () => {
      for (const { file, kind } of target.files) target.home.write(file, late[kind]);
      return true;
    };
    const change = changeSetup(target.home.setupEnv, [target.request('install')], { consent });
    // A file that would be wholly ours has become someone else's.
    const isTaken = target.files.some(({ shared }) => !shared);
    if (target.files.some(({ shared, isInOurFolder }) => !shared && !isInOurFolder))
      await expect(change).rejects.toThrow('not ours');
    else await change;
    for (const { file, kind } of target.files)
      expect(target.home.read(file)).toContain(late[kind].slice(1, -1));
    expect(target.statuses().join() === 'installed').toBe(!isTaken);
  });

  it('knows the pet that its server names', async () => {
    const target = targetIn(row);
    await target.install({ pet: 'bolt' });
    const pets = target.plan().parts.flatMap(({ part, pet }) => (part === 'mcp' ? pet : (pet ?? [])));
    expect([pets, target.statuses(), target.plan().changes]).toEqual([
      hasServer(row.agent) ? ['bolt'] : [],
      ['installed'],
      [],
    ]);
  });

  it('keeps a few private backups outside the project', async () => {
    const target = withUsersFiles(row);
    for (let round = 0; round < 6; round += 1) await target.install().then(() => target.remove());
    const folder = backupsFolder(target.home.machine);
    const backups = fs.readdirSync(folder);
    expect(backups.filter((name) => name.endsWith(backups.at(-1).split('--')[1]))).toHaveLength(5);
    if (process.platform !== 'win32')
      expect(backups.map((name) => fs.statSync(path.join(folder, name)).mode & 0o077)).toEqual(
        backups.map(() => 0),
      );
  });

  it('is found and removed by Disconnect All', async () => {
    const target = withUsersFiles(row);
    const before = target.home.tree();
    await target.install();
    expect(await disconnectAll(target.home.setupEnv, [], async () => true)).toEqual([]);
    expect(target.home.tree()).toEqual(before);
  });
});
