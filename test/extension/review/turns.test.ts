import * as fs from 'node:fs';
import path from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { inboxFolder } from '../../../agents/inbox/folder';
import { leaveEntry } from '../../../agents/inbox/leave';
import { turnRecordOf } from '../../../agents/sessions/turn-record';
import { firstOnPath } from '../../../extension/dev/provision';
import { partFolder, storeFolder, turnFolder } from '../../../extension/review/folders';
import { LIMITS } from '../../../extension/review/limits';
import { readOpenTurns } from '../../../extension/review/open-turn';
import { checkReview, listReviews, readReview } from '../../../extension/review/read';
import { deleteReviews } from '../../../extension/review/stored';
import { sameFileLines, sameFileText } from '../../../extension/views/sessions/changes-text';
import { everythingStored } from '../../real-agents/lab';
import { sleep, until } from '../../support/scratch';
import { linuxIt, posixIt, scratch } from '../../support/testing';
import { HeadlessWindow } from '../../support/window';
import { describeWithGit } from './needs-git';
import { linesOf, Shop } from './shop';

const EDIT = { 'a.txt': 'two\n' };
const EDITED = ['modified a.txt +1 -1'];

function limit(change) {
  const before = { ...LIMITS };
  Object.assign(LIMITS, change);
  onTestFinished(() => void Object.assign(LIMITS, before));
}

function leave(shop, kind, at = Date.now()) {
  const event = { agent: 'pi', session: 's', project: shop.root, kind, outcome: 'success' };
  leaveEntry(inboxFolder(shop.machine), { at, delivery: String(at), event });
}

/** For news that only an agent's own status file brings about. */
function tell(shop, is, change) {
  const { state, reviews } = shop.window.link.election.hub.store;
  const turn = { ...turnRecordOf(state.sessions.live['pi:s']), ...change };
  reviews.hearTurn({ type: 'turn', is, key: 'pi:s', turn });
}

function skipAhead(ms) {
  const clock = Date.now;
  const later = vi.spyOn(Date, 'now').mockImplementation(() => clock() + ms);
  onTestFinished(() => later.mockRestore());
}

/** Files get their times from a clock that is a few milliseconds coarse. */
const laterForFiles = () => sleep(30);

describeWithGit('the trees of a turn', () => {
  it('covers a sibling worktree, also one made in the turn, but not one where another session lives', async () => {
    const shop = new Shop(scratch());
    const [free, taken] = [shop.worktree('free'), shop.worktree('taken')];
    shop.write({ 'mine.txt': 'mine\n' }, free);
    await shop.open();
    await shop.send('session-start', 'other', { project: taken });
    const made = shop.path('.worktrees/made');
    const review = await shop.turn(() => {
      shop.git('worktree', 'add', made);
      for (const root of [free, taken, made]) shop.write(EDIT, root);
      shop.commit(made);
    });
    expect(linesOf(review)).toEqual([...EDITED, ...EDITED]);
    expect(review.files.map(({ root }) => root)).toEqual([free, made]);
    expect(review.doubts).toEqual([]);
    expect(linesOf(await shop.turn({ 'b.txt': 'b\n' }, 'other', taken))).toEqual(['added b.txt +1 -0']);
  });

  it('shows the merged work of a worktree that is gone by the end', async () => {
    const shop = new Shop(scratch());
    const fix = shop.worktree('fix');
    await shop.open([shop.home.root]);
    const work = () => {
      shop.write(EDIT, fix);
      shop.commit(fix);
      shop.git('merge', 'fix');
      shop.git('worktree', 'remove', fix);
    };
    expect(linesOf(await shop.turn(work, 's', fix))).toEqual(EDITED);
  });

  it('says that its worktree is gone, where the work went to a tree in which another session lives', async () => {
    const shop = new Shop(scratch());
    const [first, second, free] = ['first', 'second', 'free'].map((name) => shop.worktree(name));
    await shop.open([shop.home.root]);
    await shop.send('session-start', 'other');
    await shop.send('session-start', 'second', { project: second });
    const removing = (root) => () => shop.git('worktree', 'remove', root);
    expect((await shop.turn(removing(first), 'first', first)).doubts).toEqual([
      expect.stringContaining(first),
    ]);
    removing(free)();
    expect(linesOf(await shop.turn(removing(second), 'second', second))).toContain('was removed or moved');
  });

  it('does not take a worktree that was moved for a new one', async () => {
    const shop = new Shop(scratch());
    const [fix, moved] = [shop.worktree('fix'), path.join(shop.home.root, 'moved')];
    shop.write({ 'mine.txt': 'mine\n' }, fix);
    fs.utimesSync(shop.path('.git/worktrees/fix/commondir'), 1e9, 1e9);
    const review = await (await shop.open()).turn(() => shop.git('worktree', 'move', fix, moved));
    expect([linesOf(review), review.doubts]).toEqual([[], [expect.stringContaining(moved)]]);
  });

  it('keeps a sibling worktree in which another session opens, but does no work', async () => {
    const shop = new Shop(scratch());
    const fix = shop.worktree('fix');
    const review = await (await shop.open()).turn(async () => {
      shop.write(EDIT, fix);
      await shop.send('session-start', 'other', { project: fix });
    });
    expect([linesOf(review), review.doubts]).toEqual([EDITED, []]);
  });

  it('keeps the tree that a session leaves for a repository inside it, though another works there', async () => {
    const shop = new Shop(scratch());
    const inner = shop.path('inner');
    shop.git('init', inner);
    await shop.open();
    const review = await shop.turn(async () => {
      shop.write(EDIT);
      await shop.begin('other');
      tell(shop, 'changed', { cwd: inner });
      await until(() => readOpenTurns(shop.machine).some(({ root }) => root === inner));
      tell(shop, 'over', { cwd: inner, endedAt: Date.now() });
    });
    expect([linesOf(review), review.doubts]).toEqual([EDITED, [expect.stringContaining('worked')]]);
  });

  posixIt('does not follow a link that stands in for a submodule out of the trusted folder', async () => {
    const shop = new Shop(scratch());
    const outside = path.join(shop.home.root, 'outside');
    shop.git('clone', shop.root, outside);
    shop.git('update-index', '--add', '--cacheinfo', `160000,${'1'.repeat(40)},lib`);
    fs.symlinkSync(outside, shop.path('lib'));
    await shop.open();
    expect(linesOf(await shop.turn(() => shop.write({ 'a.txt': 'CANARY_outside' }, outside)))).toEqual([]);
    expect(everythingStored(shop.home)).not.toContain('CANARY_outside');
  });

  posixIt("does not mix the copies of a tree that could not be compared with the next one's", async () => {
    const shop = new Shop(scratch());
    const [second, first] = [shop.worktree('second'), shop.worktree('first')];
    fs.utimesSync(shop.path('.git/worktrees/second/index'), 1e9, 1e9);
    const [real, failed] = [firstOnPath('git'), shop.home.path('failed')];
    shop.home.writeProgram(
      path.join(shop.home.bin, 'git'),
      `case "$*" in *--no-index*) [ -e ${failed} ] || { echo > ${failed}; exit 128; };; esac; exec ${real} "$@"`,
    );
    await shop.open();
    const review = await shop.turn(() => [shop.write(EDIT, first), shop.write({ 'b.txt': 'b\n' }, second)]);
    expect([linesOf(review), review.doubts]).toEqual([
      ['added b.txt +1 -0'],
      [expect.stringContaining(first)],
    ]);
  });

  it('keeps ten sessions in ten worktrees apart, inside the repository and beside it', async () => {
    const shop = new Shop(scratch());
    const roots = Array.from({ length: 10 }, (_, index) =>
      shop.worktree(index % 2 ? `beside-${index}` : `shop/.claude/worktrees/${index}`),
    );
    const everywhere = (work) =>
      Promise.all([shop.root, ...roots].map((root, index) => work(`s${index}`, root)));
    await shop.open();
    await everywhere((session, project) => shop.send('session-start', session, { project }));
    const reviews = await everywhere((session, root) => shop.turn({ [session]: 'x\n' }, session, root));
    expect(reviews.map((review) => [...linesOf(review), ...review.doubts])).toEqual(
      reviews.map(({ session }) => [`added ${session} +1 -0`]),
    );
    expect(shop.reviews.sameFileAs).toEqual({});
  });

  it('follows a session that turns out to work in another repository', async () => {
    const shop = new Shop(scratch());
    const other = path.join(shop.home.root, 'other');
    shop.git('clone', shop.root, other);
    await shop.open([shop.home.root]);
    const review = await shop.turn(async () => {
      tell(shop, 'changed', { cwd: other });
      await until(() => readOpenTurns(shop.machine)[0].root === other);
      shop.write(EDIT, other);
    });
    expect([linesOf(review), review.files[0].root]).toEqual([EDITED, other]);
  });

  it('stays inside a workspace that is a part of a repository', async () => {
    const shop = new Shop(scratch(), { 'web/a.txt': 'one\n', 'api/a.txt': 'one\n' });
    shop.write({ 'api/new.txt': 'CANARY_outside' });
    await shop.open([shop.path('web')]);
    const inside = await shop.turn(
      { 'a.txt': 'two\n', '../api/a.txt': 'CANARY_outside' },
      's',
      shop.path('web'),
    );
    expect([linesOf(inside), inside.doubts]).toEqual([['modified web/a.txt +1 -1'], []]);
    expect((await shop.turn({}, 'above')).doubts).toEqual([expect.stringContaining('Only changes in web')]);
    expect(linesOf(await shop.turn({}, 'beside', shop.path('api')))).toContain('outside the trusted folders');
    expect(everythingStored(shop.home)).not.toContain('CANARY_outside');
  });

  it('finds a repository below the workspace, lists one that appears, and does not copy its own store', async () => {
    const home = scratch();
    home.env.OPENPETS_HOME = path.join(home.project, 'pets');
    const shop = await new Shop(home).open([home.root]);
    shop.write({ 'vendor/mine.txt': 'mine\n' });
    const review = await shop.turn(() => [shop.write(EDIT), shop.git('init', 'vendor')]);
    expect(linesOf(review)).toEqual([...EDITED, 'added vendor repository']);
  });
});

describeWithGit('doubts', () => {
  it('names another session at work in the same tree, and the files that the user edited', async () => {
    const shop = await new Shop(scratch()).open();
    await shop.begin('other');
    const review = await shop.turn(async () => {
      shop.write({ ...EDIT, 'b.txt': 'b\n' });
      shop.window.link.send({ type: 'edited', files: [shop.path('b.txt'), shop.path('unchanged.txt')] });
      await until(() => everythingStored(shop.home).includes('unchanged.txt'));
    });
    const { label } = shop.window.sessions.find(({ id }) => id === 'other');
    expect(review.doubts).toEqual([
      expect.stringContaining(`${label} worked`),
      expect.stringContaining('You edited b.txt during'),
    ]);
    expect(review.summary.isInDoubt).toBe(true);
    expect(linesOf(await shop.end('other'))).toEqual(linesOf(review));
    expect(shop.window.sessions.map(sameFileText), 'each may only have seen the same edit').toEqual(
      Array(2).fill(expect.stringMatching(/^⚠ maybe same file as shop/)),
    );
    expect((await shop.turn({ 'c.txt': 'c\n' })).doubts).toEqual([]);
  });

  it('takes a nested session for a part of its parent', async () => {
    const shop = await new Shop(scratch()).open();
    const parent = shop.home.spawn('sh', ['-c', 'sleep 60 & echo $!; wait']);
    const child = Number(await new Promise((resolve) => parent.stdout.once('data', resolve)));
    await shop.send('session-start', 's', { pid: parent.pid });
    const review = await shop.turn(async () => {
      await shop.send('turn-start', 'nested', { pid: child });
      await until(() => shop.window.saved.some((session) => session.parent));
      shop.write(EDIT);
      await shop.send('turn-end', 'nested', { outcome: 'success' });
    });
    expect([linesOf(review), review.doubts]).toEqual([EDITED, []]);
    expect(listReviews(shop.machine).map(({ session }) => session)).toEqual(['s']);
  });

  posixIt('does not take the `openpets run` around an agent for another session', async () => {
    const shop = await new Shop(scratch()).open();
    const pidFile = shop.home.path('pid');
    const wrapper = shop.home.cli(['run', '--', 'sh', '-c', `echo $$ > ${pidFile}; exec sleep 60`]);
    await until(
      () => fs.existsSync(pidFile) && shop.home.read(pidFile) && readOpenTurns(shop.machine).length > 0,
    );
    const pid = Number(shop.home.read(pidFile));
    await shop.send('session-start', 's', { pid });
    await until(() => shop.window.saved.filter(({ process }) => process?.lineage.length > 0).length === 2);
    const review = await shop.turn(EDIT);
    process.kill(pid);
    await wrapper;
    expect([linesOf(review), review.doubts]).toEqual([EDITED, []]);
    const outer = JSON.parse((await shop.home.cli(['changes', '--json'])).stdout);
    expect([outer.agent, outer.doubts.filter((doubt) => doubt.includes('worked'))]).toEqual(['run', []]);
  });

  it('takes what a slow stop hook does for a part of the turn', async () => {
    const shop = await new Shop(scratch()).open();
    await shop.begin();
    await shop.send('turn-end', 's', { outcome: 'success', holdMs: 5000 });
    const { store } = shop.window.link.election.hub;
    const busy = { ...store.state.sessions.live['pi:s'], statusBusy: true };
    await laterForFiles();
    shop.write(EDIT);
    store.reviews.follow({ ...store.state, sessions: { live: { 'pi:s': busy } } });
    skipAhead(20_000);
    await store.apply({ type: 'tick' });
    const review = await shop.reviewOf();
    expect([linesOf(review), review.doubts]).toEqual([EDITED, []]);
  });

  it('warns both of two live sessions that changed one file, until one of them ends', async () => {
    const shop = new Shop(scratch());
    const fix = shop.worktree('fix');
    await shop.open();
    await shop.turn({ ...EDIT, 'b.txt': 'b\n' });
    await shop.turn({ 'c.txt': 'c\n' }, 'third');
    await shop.turn(EDIT, 'other', fix);
    expect(shop.window.sessions.map((row) => [row.id, sameFileText(row), ...sameFileLines(row)])).toEqual([
      ['s', '⚠ same file as fix', 'Also changed by fix: a.txt'],
      ['third', undefined],
      ['other', '⚠ same file as shop', 'Also changed by shop: a.txt'],
    ]);
    await shop.send('session-end', 'other');
    await expect.poll(() => shop.reviews.sameFileAs).toEqual({});
  });

  it.each([
    ["within one tick of the files' clock", 'pi', 4],
    ['by a command whose start the hub heard of late', 'run', 200],
  ])('says that the first snapshot came late after an edit %s', async (_, agent, ms) => {
    const shop = await new Shop(scratch()).open();
    shop.write(EDIT);
    const startedAt = Math.floor(fs.statSync(shop.path('a.txt')).ctimeMs) + ms;
    const turn = { id: 't', agent, session: 's', label: 's', cwd: shop.root, startedAt };
    const { reviews } = shop.window.link.election.hub.store;
    reviews.hearTurn({ is: 'begun', key: 'k', turn });
    reviews.hearTurn({ is: 'over', key: 'k', turn: { ...turn, endedAt: Date.now() + ms } });
    await until(() => readReview(shop.machine, 't'));
    expect(readReview(shop.machine, 't').doubts).toEqual([
      expect.stringContaining('first snapshot came late'),
    ]);
  });

  it('says that the first snapshot came late when review was turned on after an edit', async () => {
    const shop = new Shop(scratch());
    shop.window = await HeadlessWindow.open(shop.home);
    await shop.send('turn-start');
    await laterForFiles();
    shop.write({ 'early.txt': 'e\n' });
    shop.window.report({ reviewFolders: [shop.root] });
    await until(() => shop.stored('open').length > 1);
    shop.write(EDIT);
    const review = await shop.end();
    expect([linesOf(review), review.doubts]).toEqual([
      EDITED,
      [expect.stringContaining('first snapshot came late')],
    ]);
  });
});

describeWithGit('a turn and its hubs', () => {
  it('is finished by the next hub, which also knows who else was at work', async () => {
    const shop = await new Shop(scratch()).open();
    await shop.begin();
    await shop.turn(EDIT, 'other');
    shop.window.close();
    await shop.open();
    const review = await shop.end();
    expect([linesOf(review), review.doubts]).toEqual([EDITED, [expect.stringContaining('worked')]]);
  });

  it.each([
    ['nothing has changed since', {}, []],
    [
      'a file has changed since',
      { 'a.txt': 'later\n' },
      [expect.stringContaining('last snapshot came late')],
    ],
  ])('that ended with no hub is compared when %s', async (_, later, doubts) => {
    const shop = await new Shop(scratch()).open();
    await shop.begin();
    shop.window.close();
    shop.write(EDIT);
    leave(shop, 'turn-end');
    await laterForFiles();
    shop.write(later);
    const review = await (await shop.open()).reviewOf();
    expect([linesOf(review), review.doubts]).toEqual([EDITED, doubts]);
  });

  it('that ended long before a hub came has a reason, if files have changed since', async () => {
    const shop = await new Shop(scratch()).open();
    await shop.begin();
    shop.window.close();
    leave(shop, 'turn-end');
    await laterForFiles();
    shop.write(EDIT);
    skipAhead(20_000);
    expect(linesOf(await (await shop.open()).reviewOf())).toContain('end of this turn was not seen in time');
  });

  it('that ran with no hub has a reason in place of a diff', async () => {
    const shop = await new Shop(scratch()).open();
    shop.window.close();
    leave(shop, 'turn-start');
    shop.write(EDIT);
    leave(shop, 'turn-end', Date.now() + 1);
    expect(linesOf(await (await shop.open()).reviewOf())).toContain('start of this turn was not recorded');
  });

  it('that seemed over and goes on keeps its start, and knows what the user edited in between', async () => {
    const shop = await new Shop(scratch()).open();
    await shop.begin();
    shop.write(EDIT);
    await shop.send('turn-end', 's', { outcome: 'interrupted' });
    expect(linesOf(await shop.reviewOf())).toEqual(EDITED);
    shop.window.link.election.hub.store.reviews.hearEdit([shop.path('a.txt')]);
    tell(shop, 'begun', { endedAt: undefined, outcome: undefined });
    shop.write({ 'b.txt': 'b\n' });
    tell(shop, 'over', { endedAt: Date.now() });
    await until(() => shop.reviews.lastTurns['pi:s']?.files === 2);
    const review = await shop.reviewOf();
    expect(linesOf(review)).toEqual([...EDITED, 'added b.txt +1 -0']);
    expect(review.doubts).toEqual([expect.stringContaining('You edited a.txt')]);
  });

  it('that the next prompt cuts off shares its last snapshot with that turn', async () => {
    const shop = await new Shop(scratch()).open();
    await shop.begin();
    shop.write(EDIT);
    await shop.send('turn-start');
    await until(() => listReviews(shop.machine).length === 1);
    shop.write({ 'b.txt': 'b\n' });
    expect(linesOf(await shop.end())).toEqual(['added b.txt +1 -0']);
    expect(listReviews(shop.machine).map(({ summary }) => summary.removed)).toEqual([0, 1]);
  });
});

describeWithGit('a turn with no diff', () => {
  it('says that there is no repository, or that the folder is ignored', async () => {
    const shop = new Shop(scratch(), { '.gitignore': 'play/\n' });
    shop.write({ 'play/a.txt': 'one\n' });
    await shop.open([shop.home.root]);
    expect(linesOf(await shop.turn(EDIT, 's', shop.home.home))).toContain(
      'does not work in a Git repository',
    );
    expect(linesOf(await shop.turn(EDIT, 'other', shop.path('play')))).toContain('Git ignores the folder');
  });

  it('says that there is no Git, that it fails, or that it hangs', async () => {
    const shop = new Shop(scratch());
    shop.machine.env = { ...shop.home.env, PATH: shop.home.bin };
    await shop.open();
    expect(linesOf(await shop.turn(EDIT))).toContain('Git was not found');
    shop.home.writeProgram(path.join(shop.home.bin, 'git'), 'exit 128');
    expect(linesOf(await shop.turn(EDIT))).toContain('(git: 128)');
    limit({ gitMs: 50 });
    shop.home.writeProgram(path.join(shop.home.bin, 'git'), 'exec /bin/sleep 60');
    expect(linesOf(await shop.turn(EDIT))).toContain('took too long');
  });

  it('says that an object was pruned during the turn, while a finished review needs none', async () => {
    const shop = await new Shop(scratch()).open();
    shop.write({ 'a.txt': 'staged\n' });
    shop.git('add', 'a.txt');
    const finished = await shop.turn(EDIT);
    shop.git('add', 'a.txt');
    const pruned = await shop.turn(() => [shop.git('reset', '--hard'), shop.git('prune', '--expire=now')]);
    expect(linesOf(pruned)).toContain('Git does not have an earlier version of a.txt');
    await expect(checkReview(shop.machine, pruned)).rejects.toThrow('pruned');
    expect(await shop.sides(finished)).toEqual({ 'a.txt': ['staged\n', 'two\n'] });
  });

  it('fetches nothing that a partial clone lacks', async () => {
    const shop = new Shop(scratch(), { 'a.txt': 'one\n', 'far/b.txt': 'b\n' });
    const clone = path.join(shop.home.root, 'clone');
    shop.git('config', 'uploadpack.allowFilter', 'true');
    shop.git('clone', '--filter=blob:none', '--sparse', `file://${shop.root}`, clone);
    await shop.open([clone]);
    const packs = fs.readdirSync(path.join(clone, '.git/objects/pack'));
    expect(linesOf(await shop.turn(EDIT, 's', clone))).toEqual(EDITED);
    expect(linesOf(await shop.turn({ 'far/b.txt': 'new\n' }, 's', clone))).toContain('never fetched');
    expect(fs.readdirSync(path.join(clone, '.git/objects/pack'))).toEqual(packs);
  });

  linuxIt('says that the disk is full', async () => {
    const shop = new Shop(scratch());
    // The last step before the copies are written leads them to the device that is always full.
    const real = fs.realpathSync('/usr/bin/git');
    shop.home.writeProgram(
      path.join(shop.home.bin, 'git'),
      `[ -z "$GIT_DIR" ] || /bin/ln -sf /dev/full "$GIT_DIR/listing"; exec ${real} "$@"`,
    );
    await shop.open();
    expect(linesOf(await shop.turn(EDIT))).toContain('The disk was full');
    await expect.poll(() => shop.stored('snapshots')).toEqual([]);
  });
});

describeWithGit('the store', () => {
  it('is not made while review is off, when Git is not run either', async () => {
    const shop = new Shop(scratch());
    shop.home.writeProgram(path.join(shop.home.bin, 'git'), `echo > ${shop.home.path('ran')}`);
    const window = await HeadlessWindow.open(shop.home, { folders: [shop.root] });
    await shop.send('turn-start');
    await window.untilState('thinking');
    await shop.send('turn-end', 's', { outcome: 'success' });
    await window.untilState('success');
    expect([shop.home.path('ran'), shop.home.path('.openpets-editor/review')].filter(fs.existsSync)).toEqual(
      [],
    );
  });

  it('outlasts a window that leaves, and goes when the last turns review off', async () => {
    const shop = new Shop(scratch());
    const off = await HeadlessWindow.open(shop.home);
    await (await shop.open()).turn(EDIT);
    shop.window.close();
    await until(() => off.model.view.reviews.revision === '');
    await shop.open();
    expect(linesOf(await shop.reviewOf())).toEqual(EDITED);
    await shop.send('turn-start');
    shop.window.report({ reviewFolders: undefined });
    await until(() => shop.reviews.revision === '' && !fs.existsSync(storeFolder(shop.machine)));
  });

  it('may vanish during a turn', async () => {
    const shop = await new Shop(scratch()).open();
    const first = await shop.turn(EDIT);
    const second = await shop.turn(async () => {
      shop.write({ 'b.txt': 'b\n' });
      await laterForFiles();
      await deleteReviews(shop.machine);
      await until(() => readOpenTurns(shop.machine).length > 0);
    });
    expect(second.doubts).toEqual([expect.stringContaining('first snapshot came late')]);
    await expect(checkReview(shop.machine, first)).rejects.toThrow('no longer stored');
    expect(linesOf(await shop.turn({ 'a.txt': 'three\n' }))).toEqual(EDITED);
  });

  it('takes the counts and warnings off the rows when it is cleared, and writes no old path again', async () => {
    const shop = await new Shop(scratch()).open();
    await shop.turn(() => {
      shop.write(EDIT);
      shop.window.link.election.hub.store.reviews.hearEdit([shop.path('CANARY_name')]);
    });
    await shop.turn({ 'a.txt': 'three\n' }, 'other');
    await shop.turn({}, 'lost', shop.home.home);
    await until(() => readOpenTurns(shop.machine).every(({ isReviewed }) => isReviewed));
    await deleteReviews(shop.machine);
    await expect.poll(() => [shop.reviews.lastTurns, shop.reviews.sameFileAs]).toEqual([{}, {}]);
    expect(listReviews(shop.machine)).toEqual([]);
    expect(linesOf(await shop.turn(EDIT, 'other'))).toEqual(EDITED);
    expect(everythingStored(shop.home)).not.toContain('CANARY_name');
  });

  it('says so when the snapshots of other turns have used up their room', async () => {
    limit({ snapshotBytes: 1 });
    const shop = await new Shop(scratch()).open();
    await shop.turn(EDIT);
    expect(linesOf(await shop.turn({}, 'other'))).toContain('Close sessions');
  });

  it('is pruned by count and by size', async () => {
    limit({ reviews: 2, reviewBytes: 100_000 });
    const shop = await new Shop(scratch()).open();
    const kept = () => listReviews(shop.machine).map(({ session }) => session);
    for (const session of ['a', 'b', 'c']) await shop.turn({ [session]: 'x\n' }, session);
    await expect.poll(kept).toEqual(['c', 'b']);
    for (const session of ['d', 'e']) await shop.turn({ [session]: session.repeat(60_000) }, session);
    await expect.poll(kept).toEqual(['e']);
  });

  it("loses old reviews, leftovers and an ended session's snapshot, but not a newer release's folder", async () => {
    const shop = await new Shop(scratch()).open();
    const head = path.join(turnFolder(shop.machine, (await shop.turn(EDIT)).summary.turn), 'turn.json');
    await shop.send('session-end');
    await expect.poll(() => shop.stored('snapshots')).toEqual([]);
    shop.window.close();
    shop.home.write(head, { ...JSON.parse(shop.home.read(head)), endedAt: Date.now() - LIMITS.ageMs - 1 });
    const parts = ['turns', 'snapshots', 'open'];
    for (const part of parts) shop.home.write(path.join(partFolder(shop.machine, part), 'left/over'), 'x');
    const newer = shop.home.write(path.join(storeFolder(shop.machine), 'v2/turns/a'), 'newer');
    await shop.open();
    await expect.poll(() => parts.flatMap((part) => shop.stored(part))).toEqual([]);
    expect(shop.home.read(newer)).toBe('newer');
  });
});
