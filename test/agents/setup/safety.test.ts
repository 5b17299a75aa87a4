import * as fs from 'node:fs';
import path from 'node:path';
import { parse as parseJsonc } from 'jsonc-parser';
import { describe, expect, it } from 'vitest';
import { backupsFolder } from '../../../agents/setup/backups';
import { applyRemovals, findRemovals } from '../../../agents/setup/disconnect-all';
import { previewOf, unifiedDiff } from '../../../agents/setup/preview';
import { decodeText } from '../../../pets/text-encoding';
import { posixIt } from '../../support/testing';
import { SAVED_AS, SECRET, SITES, siteIn, usersFile } from './sites';

function withUsersFiles(row, save = (text) => text) {
  const site = siteIn(row);
  for (const file of site.files.filter(({ shared }) => shared))
    site.home.write(file.file, save(usersFile(file)), { mode: 0o640 });
  return site;
}

async function expectRefusal(site, message) {
  const before = site.home.tree();
  await expect(site.install()).rejects.toThrow(message);
  expect(site.home.tree()).toEqual(before);
}

const isSubsequence = (part, whole) =>
  [...whole].reduce((matched, character) => matched + Number(part[matched] === character), 0) === part.length;

describe.each(SITES)('$name', (row) => {
  it('installs from nothing, once, and removes every file and folder that it made', async () => {
    const site = siteIn(row);
    expect(site.statuses()).toEqual(['not-installed']);
    await site.install();
    const installed = site.home.tree();
    expect(site.statuses()).toEqual(['installed']);
    expect(Object.values(installed).join()).not.toMatch(/npx -y|@open-pets/);
    expect((await site.install()).changes).toEqual([]);
    await site.install({ pet: 'bolt' });
    await site.install({ pet: null });
    expect(site.home.tree()).toEqual(installed);
    await site.remove();
    expect(site.home.tree()).toEqual({});
  });

  it.each(Object.keys(SAVED_AS))(
    "only adds to the user's files saved %s, and gives their bytes back",
    async (style) => {
      const site = withUsersFiles(row, SAVED_AS[style]);
      const before = site.home.tree();
      const { changes } = await site.install();
      expect(site.statuses()).toEqual(['installed']);
      for (const change of changes.filter((edit) => edit.before)) {
        const [old, next] = [decodeText(change.before), decodeText(change.after)];
        expect(isSubsequence(old.text.trim(), next.text)).toBe(true);
        expect([next.encoding, next.marks]).toEqual([old.encoding, old.marks]);
        if (!/(?<!\r)\n/.test(old.text) && old.text.includes('\r\n'))
          expect(next.text).not.toMatch(/(?<!\r)\n/);
        if (old.text.includes('\t')) expect(next.text).not.toMatch(/^ {2}/m);
        if (process.platform !== 'win32') expect(fs.statSync(change.realPath).mode & 0o777).toBe(0o640);
      }
      expect((await site.install()).changes).toEqual([]);
      await site.remove();
      expect(site.home.tree()).toEqual(before);
    },
  );

  it('keeps what the user added in between', async () => {
    const site = siteIn(row);
    await site.install();
    const shared = site.files.filter((file) => file.shared);
    const added = {
      text: (text) => `${text}Mine\n`,
      toml: (text) => `${text}\n[mine]\n`,
      json: (text) => text.replace('{', '{"mine": 1,'),
    };
    for (const { file, kind } of shared) site.home.write(file, added[kind](site.home.read(file)));
    const neighbour = site.home.write(path.join(site.files[0].file, '..', 'theirs.txt'), 'x');
    await site.remove();
    expect(site.home.read(neighbour)).toBe('x');
    for (const { file } of shared) expect(site.home.read(file)).toMatch(/mine/i);
    expect(Object.values(site.home.tree()).join()).not.toMatch(/openpets/i);
  });

  it('removes each part alone, in any order', async () => {
    const site = withUsersFiles(row);
    const before = site.home.tree();
    const { parts } = await site.install();
    for (const [index, { part }] of parts.entries()) {
      await site.remove({ parts: [part] });
      expect(site.plan().parts.map(({ status }) => status)).toEqual(
        parts.map((_, other) => (other <= index ? 'not-installed' : 'installed')),
      );
    }
    expect(site.home.tree()).toEqual(before);
  });

  it('leaves everything untouched when one file is broken, and says where', async () => {
    const damage = {
      json: [
        ['{\n  "a": 1\n  "b": 2\n}', ':3: .*not valid JSON'],
        ['{\n  "a": [', ':2: .*ends too early'],
        ['\n[]', ':2: .*one JSON object'],
        ['\0\0\0\0', ': .*not a text file'],
      ],
      toml: [
        ['a = 1\nb = "', ':2: .*not valid TOML'],
        ['\nmcp_servers = 3', ':2: .*must be a table'],
      ],
    };
    const site = siteIn(row);
    for (const { file, kind, jsonc, entries, maxBytes = 1024 * 1024 } of site.files) {
      const [{ markers, atRoot, path: [root] = [atRoot ? 'Stop' : 'hooks'] }] = entries;
      const cases = [...(damage[kind] ?? [])];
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
        site.home.write(file, content);
        await expectRefusal(site, new RegExp(path.basename(file) + message));
      }
      fs.rmSync(file);
      fs.mkdirSync(file);
      await expectRefusal(site, 'not a regular file');
      fs.rmdirSync(file);
      site.home.write(file, '', { mode: 0o444 });
      await expectRefusal(site, 'read-only');
      fs.rmSync(file, { force: true });
    }
  });

  it("leaves the desktop app's entry alone without force, and brings it back on removal", async () => {
    const site = siteIn(row);
    const { file, kind, entries } = site.files[0];
    const theirs = { command: 'npx', args: ['-y', '@open-pets/cli', 'mcp'] };
    const nested = () => entries[0].path.reduceRight((value, key) => ({ [key]: value }), theirs);
    site.home.write(
      file,
      {
        text: () => '// Their own plugin\n',
        toml: () => '[mcp_servers.openpets]\ncommand = "npx"\n',
        json: nested,
      }[kind](),
    );
    const before = site.home.tree();
    expect(site.statuses()).toContain('custom');
    await expectRefusal(site, '--force');
    await site.remove();
    expect(site.home.tree()).toEqual(before);
    await site.install({ force: true });
    expect(site.statuses()).toEqual(['installed']);
    await site.remove();
    expect(site.home.tree()).toEqual(before);
  });

  posixIt('edits through a dotfiles link, but not out of a project or into nothing', async () => {
    const site = siteIn(row);
    const { file } = site.files[0];
    const real = site.home.path('dots', 'config');
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.symlinkSync(real, file);
    await expectRefusal(site, 'leads nowhere');
    site.home.write(real, '');
    if (file.startsWith(site.home.project)) return expectRefusal(site, 'outside the project');
    await site.install();
    expect(fs.readlinkSync(file)).toBe(real);
    expect(site.home.read(real)).toContain('openpets');
    await site.remove();
    return expect(site.home.read(file)).toBe('');
  });

  it("shows our entries in a preview, and none of the user's secrets", () => {
    const previews = withUsersFiles(row).plan().changes.map(previewOf);
    expect(previews.map(unifiedDiff).join()).toMatch(/^\+.*openpets/im);
    expect(JSON.stringify(previews)).not.toContain(SECRET);
  });

  it('builds on a file that changed after the preview', async () => {
    const site = withUsersFiles(row);
    site.plan();
    const edited = site.files.filter(({ kind }) => kind === 'json');
    for (const { file } of edited) site.home.write(file, '{"late": true}');
    await site.install();
    expect(edited.map(({ file }) => parseJsonc(site.home.read(file)).late)).not.toContain(undefined);
    expect(site.statuses()).toEqual(['installed']);
  });

  it('keeps a few private backups outside the project', async () => {
    const site = withUsersFiles(row);
    for (let round = 0; round < 8; round += 1) await site.install({ pet: `pet-${round}` });
    const folder = backupsFolder(site.home.machine);
    const backups = fs.readdirSync(folder);
    expect(backups.filter((name) => name.endsWith(backups.at(-1).split('--')[1]))).toHaveLength(5);
    if (process.platform !== 'win32')
      expect(backups.map((name) => fs.statSync(path.join(folder, name)).mode & 0o077)).toEqual(
        backups.map(() => 0),
      );
  });

  it('is found and removed by Disconnect All', async () => {
    const site = withUsersFiles(row);
    const before = site.home.tree();
    await site.install();
    expect(await applyRemovals(site.home.host, findRemovals(site.home.host))).toEqual([]);
    expect(site.home.tree()).toEqual(before);
  });
});
