import * as fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { storeFolder } from '../../../extension/review/folders';
import { mapValues } from '../../../pets/base/json';
import { everythingStored } from '../../real-agents/lab';
import { git } from '../../support/git';
import { linuxIt, posixIt, scratch } from '../../support/testing';
import { describeWithGit } from './needs-git';
import { fingerprintOf, linesOf, Shop } from './shop';

const SECRET = 'CANARY_51c0';
const lines = (count, word = 'line') =>
  Array.from({ length: count }, (_, index) => `${word} ${index}\n`).join('');

describeWithGit('what a turn changed', () => {
  it("holds new, changed, deleted and renamed files, and none of the user's earlier work", async () => {
    const shop = new Shop(scratch(), {
      'a.txt': 'one\n',
      'b.txt': 'b\n',
      'gone.txt': 'x\ny\n',
      'old.txt': lines(20),
      'undone.txt': 'u\n',
    });
    shop.write({
      'a.txt': 'one\nmine\n',
      'b.txt': 'staged\n',
      'notes.txt': 'mine\n',
      'undone.txt': 'mine\n',
    });
    shop.git('add', 'b.txt');
    await shop.open();
    const before = fingerprintOf(shop.path('.git'));
    const review = await shop.turn({
      'a.txt': 'one\nmine\nits\n',
      'gone.txt': null,
      'old.txt': null,
      'src/new.txt': lines(21),
      'src/made.txt': 'made',
      'notes.txt': 'mine\n',
      'undone.txt': 'u\n',
    });
    expect(linesOf(review)).toEqual([
      'modified a.txt +1 -0',
      'deleted gone.txt +0 -2',
      'added src/made.txt +1 -0',
      'renamed old.txt > src/new.txt +1 -0',
      'modified undone.txt +1 -1',
    ]);
    expect(await shop.sides(review)).toEqual({
      'a.txt': ['one\nmine\n', 'one\nmine\nits\n'],
      'gone.txt': ['x\ny\n', ''],
      'src/made.txt': ['', 'made'],
      'src/new.txt': [lines(20), lines(21)],
      'undone.txt': ['mine\n', 'u\n'],
    });
    expect(shop.reviews.lastTurns['pi:s']).toEqual({
      turn: review.summary.turn,
      files: 5,
      added: 4,
      removed: 3,
    });
    expect(fingerprintOf(shop.path('.git'))).toEqual(before);
    expect(linesOf(await shop.turn({}))).toEqual([]);
  });

  it('is the same when the agent commits, stashes or switches branch', async () => {
    const shop = new Shop(scratch());
    shop.write({ 'a.txt': 'mine\n', 'large.txt': lines(200_000) });
    await shop.open();
    const committed = await shop.turn(() => {
      shop.git('switch', '--create', 'work');
      shop.write({ 'b.txt': 'its\n' });
      shop.commit();
    });
    expect(linesOf(committed)).toEqual(['added b.txt +1 -0']);
    shop.write({ 'a.txt': 'mine again\n' });
    expect(linesOf(await shop.turn(() => [shop.git('stash'), shop.git('stash', 'pop')]))).toEqual([]);
    const switched = await shop.turn(() => [shop.git('stash'), shop.git('switch', 'main')]);
    expect(linesOf(switched)).toEqual([
      'modified a.txt +1 -1',
      'deleted b.txt +0 -1',
      'deleted large.txt large',
    ]);
    expect((await shop.sides(switched))['a.txt']).toEqual(['mine again\n', 'one\n']);
  });

  it('never copies an ignored file, also when the rules change during the turn', async () => {
    const home = scratch();
    home.write('.config/git/ignore', '*.user\n');
    const shop = new Shop(home, { '.gitignore': '.env\nkeys/\n*.log\n' });
    shop.write({ 'kept.log': 'old\n' });
    shop.git('add', '--force', 'kept.log');
    const secrets = ['.env', 'keys/a', 'keys/b', 'x.user', 'x.local', 'logs/x.log'];
    shop.write({
      '.git/info/exclude': '*.local\n',
      'draft.txt': 'draft\n',
      ...Object.fromEntries(secrets.map((name) => [name, SECRET])),
    });
    await shop.open();
    const plain = await shop.turn({
      'x.user': `${SECRET}2`,
      'x.local': `${SECRET}2`,
      'kept.log': 'new\n',
      'logs/read.me': 'hi\n',
    });
    expect(linesOf(plain)).toEqual(['modified kept.log +1 -1', 'added logs/read.me +1 -0']);
    expect(everythingStored(home)).not.toContain(SECRET);
    const changed = await shop.turn({ '.gitignore': '*.log\ndraft.txt\n', 'keys/b': `${SECRET}2` });
    expect(linesOf(changed)).toEqual(['modified .gitignore +1 -2', 'modified keys/b ignored']);
    await expect.poll(() => everythingStored(home)).not.toContain(SECRET);
  });

  it('lists large, binary and filtered files without copying them', async () => {
    const binary = (text) => Buffer.from(`\0${SECRET}${text}`);
    const home = scratch();
    const shop = new Shop(home, {
      '.gitattributes': '*.key filter=crypt\n',
      'logo.png': binary(1),
      'icon.png': binary(2),
      'big.txt': lines(200_000),
    });
    shop.git('config', 'filter.crypt.clean', 'git hash-object --stdin');
    shop.write({ 'a.key': SECRET, 'untouched.key': SECRET });
    shop.commit();
    shop.write({ 'same.png': binary(3) });
    await shop.open();
    const review = await shop.turn(() => {
      shop.write({
        'logo.png': binary(4),
        'big.txt': SECRET + lines(200_000),
        'a.key': `${SECRET}2`,
        'same.png': binary(3),
      });
      fs.renameSync(shop.path('icon.png'), shop.path('moved.png'));
    });
    expect(linesOf(review)).toEqual([
      'modified a.key filtered',
      'modified big.txt large',
      'modified logo.png binary',
      'renamed icon.png > moved.png binary',
    ]);
    expect(everythingStored(home)).not.toContain(SECRET);
  });

  it('shows only the changed line where Git converts line endings', async () => {
    const shop = new Shop(scratch(), { 'stored.txt': 'a\r\nb\r\n' });
    shop.git('config', 'core.autocrlf', 'true');
    shop.write({ 'crlf.txt': 'a\r\nb\r\n', 'lf.txt': 'a\nb\n' });
    shop.commit();
    shop.write({ 'mine.txt': 'a\r\n' });
    await shop.open();
    const review = await shop.turn(() => {
      shop.git('add', 'mine.txt');
      shop.write({
        'crlf.txt': 'a\r\nc\r\n',
        'lf.txt': 'a\nc\n',
        'stored.txt': 'a\r\nc\r\n',
        'mine.txt': 'a\r\n',
      });
    });
    expect(linesOf(review)).toEqual(['crlf', 'lf', 'stored'].map((name) => `modified ${name}.txt +1 -1`));
  });

  it('counts no line for endings that Git converts, in a renamed file or an uncommitted one', async () => {
    const crlf = (text) => text.replaceAll('\n', '\r\n');
    const shop = new Shop(scratch(), { '.gitattributes': '*.txt eol=crlf\n', 'old.txt': crlf(lines(9)) });
    shop.write({ 'mine.txt': crlf('a\nb\nc\n'), 'raw.md': crlf('a\nb\n') });
    const review = await (await shop.open()).turn(() => {
      fs.renameSync(shop.path('old.txt'), shop.path('new.txt'));
      shop.write({ 'mine.txt': 'a\nb\nd\n', 'raw.md': 'a\nb\n' });
    });
    expect(linesOf(review)).toEqual([
      'modified mine.txt +1 -1',
      'renamed old.txt > new.txt +0 -0',
      'modified raw.md +2 -2',
    ]);
  });

  it('lists a binary file that was rebuilt with its old size and time', async () => {
    const shop = new Shop(scratch());
    const build = (text) => [shop.write({ 'out.bin': text }), fs.utimesSync(shop.path('out.bin'), 1e9, 1e9)];
    build('\0one');
    expect(linesOf(await (await shop.open()).turn(() => build('\0two')))).toEqual([
      'modified out.bin binary',
    ]);
  });

  posixIt(
    'follows links, modes, and files that swap with folders, and reads nothing behind a link',
    async () => {
      const home = scratch();
      const shop = new Shop(home, { 'run.sh': 'x\n', file: 'f\n', 'folder/in.txt': 'i\n', 'lib/key': 'k\n' });
      home.write('outside/key', SECRET);
      await shop.open();
      const review = await shop.turn(() => {
        fs.chmodSync(shop.path('run.sh'), 0o755);
        shop.write({ file: null, folder: null, lib: null, 'file/in.txt': 'new\n' });
        shop.write({ folder: 'flat\n' });
        fs.symlinkSync(home.path('outside'), shop.path('lib'));
      });
      expect(linesOf(review)).toEqual([
        'deleted file +0 -1',
        'added file/in.txt +1 -0',
        'added folder +1 -0',
        'deleted folder/in.txt +0 -1',
        'added lib +1 -0',
        'deleted lib/key +0 -1',
        'modified run.sh +0 -0',
      ]);
      expect(everythingStored(home)).not.toContain(SECRET);
      const store = storeFolder(home.machine);
      const modes = fs
        .readdirSync(store, { recursive: true })
        .map((name) => fs.statSync(path.join(store, name), { throwIfNoEntry: false })?.mode ?? 0);
      expect(modes.filter((mode) => mode & 0o077)).toEqual([]);
    },
  );

  linuxIt('takes any name', async () => {
    const names = ['-dash', ':(glob)*', 'new\nline', 'tab\t"quote"\\', 'zoë 猫'];
    const shop = await new Shop(
      scratch({ homeName: 'a:b "c"' }),
      Object.fromEntries(names.map((name) => [name, `${name.length}\n`])),
    ).open();
    const review = await shop.turn(() => {
      for (const name of names) fs.appendFileSync(shop.path(name), 'more\n');
      fs.writeFileSync(Buffer.from(shop.path('\xff'), 'latin1'), 'latin\n');
    });
    expect(linesOf(review)).toEqual([...names.map((name) => `modified ${name} +1 -0`), 'added \ufffd +1 -0']);
  });

  it('sees an edit that keeps the size, in the second in which the index was written', async () => {
    const shop = new Shop(scratch(), {});
    const backdate = (name) => fs.utimesSync(shop.path(name), 1e9, 1e9);
    shop.git('config', 'core.trustctime', 'false');
    shop.write({ 'a.txt': 'one\n' });
    backdate('a.txt');
    shop.commit();
    backdate('.git/index');
    await shop.open();
    const review = await shop.turn(() => [shop.write({ 'a.txt': 'two\n' }), backdate('a.txt')]);
    expect(linesOf(review)).toEqual(['modified a.txt +1 -1']);
  });

  it('lists the first thousand files, and says how many more there are', async () => {
    const shop = await new Shop(scratch()).open();
    const many = Array.from({ length: 2100 }, (_, index) => [`made/deep/${index}`, `${index}\n`]);
    const review = await shop.turn({ ...Object.fromEntries(many), 'a.txt': 'two\n', 'z.txt': 'z\n' });
    expect(review.files).toHaveLength(1000);
    expect(await shop.sides({ ...review, files: review.files.slice(0, 1) })).toEqual({
      'a.txt': ['one\n', 'two\n'],
    });
    expect(linesOf(review).at(-1)).toBe('added z.txt +1 -0');
    expect(review.doubts).toEqual([expect.stringContaining('1102 more')]);
  });

  describe('in a repository with', () => {
    const conflict = (shop) => {
      for (const branch of ['theirs', 'ours']) {
        shop.git('switch', '--create', branch, 'main');
        shop.write({ 'in/a.txt': `${branch}\n` });
        shop.commit();
      }
      expect(() => shop.git('merge', 'theirs')).toThrow();
    };
    it.each([
      ['a split index', (shop) => shop.git('update-index', '--split-index')],
      ['a sparse checkout', (shop) => shop.git('sparse-checkout', 'set', 'in')],
      ['a file assumed unchanged', (shop) => shop.git('update-index', '--assume-unchanged', 'in/a.txt')],
      ['a file that is skipped', (shop) => shop.git('update-index', '--skip-worktree', 'in/a.txt')],
      [
        'a file yet to be added',
        (shop) => [shop.git('rm', '--cached', 'in/a.txt'), shop.git('add', '-N', 'in/a.txt')],
      ],
      ['a conflict', conflict],
      ['SHA-256', () => undefined, '--object-format=sha256'],
      ['no commit', (shop) => [shop.write({ '.git': null }), shop.git('init')]],
    ])('%s', async (_, prepare, ...flags) => {
      const shop = new Shop(scratch(), { 'in/a.txt': 'one\n', 'out/b.txt': 'b\n' }, ...flags);
      prepare(shop);
      await shop.open();
      const [before, old] = [
        fingerprintOf(shop.path('.git')),
        fs.readFileSync(shop.path('in/a.txt'), 'utf8'),
      ];
      const review = await shop.turn({ 'in/a.txt': 'changed\n' });
      expect(await shop.sides(review)).toEqual({ 'in/a.txt': [old, 'changed\n'] });
      expect(fingerprintOf(shop.path('.git'))).toEqual(before);
    });
  });

  it('changes no byte of a repository with a sparse index, where Git renews the time of a pack', async () => {
    const shop = new Shop(scratch(), { 'in/a.txt': 'one\n', 'out/b.txt': 'b\n' });
    shop.git('gc');
    shop.git('sparse-checkout', 'set', '--sparse-index', 'in');
    const bytes = () => mapValues(fingerprintOf(shop.path('.git')), ([, content]) => content);
    const before = bytes();
    expect(linesOf(await (await shop.open()).turn({ 'in/a.txt': 'two\n' }))).toEqual([
      'modified in/a.txt +1 -1',
    ]);
    expect(bytes()).toEqual(before);
  });

  posixIt('runs nothing that a config names, and ignores the Git variables that it inherits', async () => {
    const home = scratch();
    const shop = new Shop(home, {
      '.gitattributes': '*.txt diff=evil\n*.key filter=evil\n',
      'a.txt': 'one\n',
      'a.key': 'k\n',
    });
    const inner = shop.path('inner');
    shop.write({ 'inner/b.txt': 'b\n' });
    git(home, inner, 'init');
    shop.commit(inner);
    shop.commit();
    const evil = home.writeProgram('evil', `echo "$0" >> ${home.path('ran')}`);
    for (const hook of ['post-index-change', 'reference-transaction']) home.link(hook, evil);
    const config = `[core]\nfsmonitor = ${evil}\nhooksPath = ${home.bin}\npager = ${evil}\n[diff]\nexternal = ${evil}\n[diff "evil"]\ntextconv = ${evil}\n[filter "evil"]\nclean = ${evil}\nsmudge = ${evil}\n`;
    for (const file of [shop.path('.git/config'), shop.path('inner/.git/config'), home.path('.gitconfig')])
      fs.appendFileSync(file, config);
    const inherited = {
      GIT_EXTERNAL_DIFF: evil,
      GIT_INDEX_FILE: home.path('none'),
      GIT_CONFIG_PARAMETERS: `'core.fsmonitor=${evil}'`,
    };
    home.machine.env = { ...home.env, ...inherited };
    await shop.open();
    const review = await shop.turn({ 'a.txt': 'two\n', 'a.key': 'changed\n', 'inner/b.txt': 'c\n' });
    expect(linesOf(review)).toEqual([
      'modified a.key filtered',
      'modified a.txt +1 -1',
      'modified b.txt +1 -1',
    ]);
    expect(review.files[2].root).toBe(inner);
    expect(fs.existsSync(home.path('ran'))).toBe(false);
    shop.git('status');
    expect(home.read('ran'), 'the trap works').toContain('evil');
  });
});
