import { expect, it } from 'vitest';
import { posixIt, scratch } from '../../support/testing';
import { describeWithGit } from './needs-git';
import { Shop } from './shop';

const pathsOf = ({ stdout, stderr }) => (stdout ? JSON.parse(stdout).files.map(({ path }) => path) : stderr);

describeWithGit('openpets changes', () => {
  it('prints the last turn of a session by name, id or key, also with the editor closed', async () => {
    const shop = await new Shop(scratch()).open();
    const changes = (...args) => shop.home.cli(['changes', ...args]);
    const { label } = await shop.turn({ 'a.txt': 'two\n', 'logo.png': '\0' }, 'first');
    await shop.turn({ 'b.txt': 'b\n' }, 'second');
    shop.window.close();
    expect(JSON.parse((await changes('--json')).stdout)).toMatchObject({
      session: 'second',
      files: [{ path: 'b.txt', status: 'added', added: 1, removed: 0 }],
      doubts: [],
    });
    for (const name of [label, 'pi:first'])
      expect(pathsOf(await changes(name, '--json'))).toEqual(['a.txt', 'logo.png']);
    expect((await changes('first')).stderr).toContain('this may not be the last turn');
    expect((await changes('first')).stdout.split('\n')).toEqual([
      expect.stringMatching(/: 2 files \+1 −1$/),
      '  modified  a.txt  +1 −1',
      '  added     logo.png  (binary)',
      '',
    ]);
  });

  it('waits for the newest turn, and does not answer with the one before', async () => {
    const shop = await new Shop(scratch()).open();
    await shop.turn({ 'a.txt': 'two\n' });
    await shop.begin();
    shop.write({ 'b.txt': 'b\n' });
    await shop.send('turn-end', 's', { outcome: 'success', holdMs: 1000 });
    expect(pathsOf(await shop.home.cli(['changes', '--json']))).toEqual(['b.txt']);
  });

  posixIt('works in a folder that was deleted, as a removed worktree is', async () => {
    const shop = await new Shop(scratch()).open();
    await shop.turn({ 'a.txt': 'two\n' });
    expect((await shop.home.cliInDeletedFolder(['changes'])).stdout).toContain(`In ${shop.root}\n  modified`);
  });

  it('fails with the reason', async () => {
    const shop = new Shop(scratch());
    const failure = async (...args) => {
      const { code, stdout, stderr } = await shop.home.cli(['changes', ...args]);
      expect([code, stdout]).toEqual([1, '']);
      return stderr;
    };
    expect(await failure()).toContain('Turn review is off');
    await shop.open([shop.home.root]);
    expect(await failure()).toContain('No turn has finished');
    await shop.turn({}, 's', shop.home.home);
    expect(await failure('--json')).toContain('does not work in a Git repository');
    expect(await failure('nobody')).toContain('No session "nobody"');
    for (const kind of ['turn-start', 'turn-end'])
      await shop.send(kind, 's', { agent: 'opencode', outcome: 'error' });
    expect(await failure('s')).toContain('opencode:s, pi:s');
  });
});
