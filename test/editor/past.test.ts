import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { readOpenTurns } from '../../extension/review/open-turn';
import { fingerprintOf } from '../extension/review/shop';
import { held } from '../real-agents/fake-model';
import { everythingStored, Lab } from '../real-agents/lab';
import { claude, codex, openCode1 } from '../real-agents/programs';
import { editingTurn, IGNORED_SECRET, makeDirtyRepository, TURN_CHANGES } from '../real-agents/review-turn';
import { git } from '../support/git';
import { sendEvent } from '../support/hub';
import { allOf, provideAgents } from '../support/provision';
import { Scratch, until } from '../support/scratch';
import { describeWith } from '../support/testing';
import { Editor, provideEditor } from './editor';

const provided = allOf(provideEditor(), provideAgents());
const WORDS = 'The sum is mended, but the guide needs a look';

/** Of the multi-file diff on screen: each file's name, its mark, and the lines of its two sides. */
function diffOn({ page }) {
  return page.locator('.multiDiffEntry:visible').evaluateAll((entries) => {
    const linesOf = (entry, side) =>
      [...entry.querySelectorAll(`.editor.${side} .lines-content > .view-lines > .view-line`)]
        .sort((a, b) => a.offsetTop - b.offsetTop)
        .map((line) => line.textContent.replaceAll('\u00A0', ' '))
        .join('\n');
    return Object.fromEntries(
      entries.map((entry) => [
        entry.querySelector('.title.modified .label-name').textContent,
        [entry.querySelector('.status').textContent, linesOf(entry, 'original'), linesOf(entry, 'modified')],
      ]),
    );
  });
}

/** The editor forgets which row a button is on while it refreshes the list, and the command then asks. */
async function reviewFromRow(window, text, mayBeAsked = true) {
  const row = window.pane('Sessions').locator('.monaco-list-row', { hasText: text });
  await row.hover();
  await row.getByRole('button', { name: 'Review Turn' }).click();
  const [diff, asked] = [window.page.locator('.multiDiffEntry:visible').first(), window.row('file')];
  await diff.or(asked).first().waitFor();
  if (!(await asked.isVisible())) return;
  expect(mayBeAsked).toBe(true);
  await window.page.keyboard.press('Escape');
  await reviewFromRow(window, text, false);
}

const MARKS = { added: 'A', deleted: 'D', renamed: 'R', modified: '' };
const EXPECTED_DIFF = Object.fromEntries(
  Object.entries(TURN_CHANGES).map(([name, { status, sides }]) => [
    path.basename(name),
    [MARKS[status], ...sides],
  ]),
);

describeWith('coming back, in real VS Code', provided, () => {
  const home = new Scratch();
  const open = {};
  const isSnapshotTaken = () => readOpenTurns(home.machine).some(({ endedAt }) => endedAt === undefined);

  beforeAll(async () => {
    open.lab = await Lab.start(home, provided, claude);
    makeDirtyRepository(open.lab);
    const settings = {
      'openpets.alerts.minTurnSeconds': 0,
      'diffEditor.useInlineViewWhenSpaceIsLimited': false,
    };
    open.labs = { codex: open.lab.with(codex), opencode: open.lab.with(openCode1) };
    await home.configure('claude', '--global', '--allow-tools');
    for (const id of Object.keys(open.labs)) await home.configure(id, '--global');
    open.editor = await Editor.start(home, provided, { settings });
    open.window = await open.editor.openWindow(home.project, { viewport: { width: 1400, height: 1200 } });
    await open.window.command('OpenPets: Show Pet');
  });
  afterAll(() => home.dispose());

  it('stores no code until the offer that follows a first turn is accepted', async () => {
    const { window, lab } = open;
    await lab.headless(lab.model.script(claude.say(WORDS), { text: 'The walrus is noted.' }));
    await window.untilRow('Sessions', new RegExp(`^shop ?Done · “${WORDS}”`));
    await window.toast(`is done. “${WORDS}”`).waitFor();
    const offer = window.toast('would store the paths and contents');
    await offer.waitFor();
    expect(everythingStored(home)).not.toMatch(/draft\.txt|module\.exports = \(a, b\) => a/);
    expect(existsSync(home.path('.openpets-editor/review'))).toBe(false);
    await offer.getByRole('button', { name: 'Turn On Review' }).click();
    await window.toast('Turn review is on').waitFor();
    await until(() => existsSync(home.path('.openpets-editor/review')));
  });

  it('keeps that turn under "Recent" over a reload, and resumes it with no prompt', async () => {
    const { window, lab } = open;
    await window.command('OpenPets: Mark All Sessions as Read');
    await window.untilRow('Sessions', /^Recent ?1$/);
    await window.reload();
    await window.clickSession('Recent');
    await window.clickSession('shop');
    await window.untilRow('Sessions', /Done · took \d+s$/);
    await window.untilRow('Sessions', new RegExp(`^“${WORDS}”$`));

    lab.model.requests.length = 0;
    await window.session('shop').getByRole('button', { name: 'Resume Session' }).click();
    await window.untilTerminal(/walrus/);
    await window.untilRow('Sessions', /^shop ?Idle/);
    expect(lab.model.requests).toEqual([]);
    const reply = held();
    await window.prompt(lab.model.script(reply), () => reply.isReached);
    expect(lab.model.requests.at(-1)).toContain('The walrus is noted.');
    await window.command('Terminal: Kill All Terminals');
    await window.untilRow('Sessions', /^shop ?Interrupted/);
    await window.clickSession('Recent');
  });

  it.each([
    { agent: claude, from: 'its toast' },
    { agent: codex, from: 'its row' },
    { agent: openCode1, from: 'the palette' },
  ])('shows exactly what $agent.name changed, from $from', async ({ agent, from }) => {
    const { window } = open;
    const lab = open.labs[agent.id] ?? open.lab;
    const run = await lab.headless(editingTurn(lab, () => until(isSnapshotTaken)));
    expect(run.code, run.stdout + run.stderr).toBe(0);
    await window.untilRow('Sessions', /Done · 5 files \+3 −2/);
    if (from === 'its toast')
      await window.toast('is done').getByRole('button', { name: 'Review Turn' }).click();
    else if (from === 'the palette') await window.choose('OpenPets: Review Turn', 'OpenCode');
    else await reviewFromRow(window, 'Done · 5 files');
    await expect.poll(() => diffOn(window), { timeout: 20_000 }).toEqual(EXPECTED_DIFF);
    expect(everythingStored(home)).not.toContain(IGNORED_SECRET);

    await window.command('View: Close All Editors');
    await until(async () => (await window.rowsOf('Sessions')).length === 1, 'the row to count as read');
    await window.command('Notifications: Clear All Notifications');
    // Back to how the user had left it.
    git(home, home.project, 'checkout', 'sum.js', 'old.txt', 'guide.txt');
    git(home, home.project, 'clean', '--force', 'made.txt', 'docs/guide.txt');
    home.write(path.join(home.project, 'notes.txt'), 'first\nmine\n');
    mkdirSync(path.join(home.project, 'docs'), { recursive: true });
  });

  it('says that the user edited a file meanwhile, takes no typing, and leads to the file itself', async () => {
    const { window } = open;
    const repository = fingerprintOf(path.join(home.project, '.git'));
    await sendEvent(home, 'turn-start', { project: home.project, name: 'docs' });
    await until(isSnapshotTaken);
    await window.page.keyboard.press('Control+P');
    await window.quickInput.locator('input[type="text"]').fill('mine.txt');
    await window.pick('mine.txt');
    await window.page.locator('.editor-instance .view-line', { hasText: 'b' }).click();
    await window.page.keyboard.type('ee');
    await window.page.keyboard.press('Control+S');
    await until(() => everythingStored(home).includes('mine.txt","at"'));
    await sendEvent(home, 'turn-end', { outcome: 'success' });
    await reviewFromRow(window, 'Done · 1 file');
    await window.toast('You edited mine.txt during this turn').waitFor();
    await window.page.locator('.multiDiffEntry .editor.modified .view-line', { hasText: 'bee' }).click();
    await window.page.keyboard.type('x');
    await window.page.getByText('This is a copy from that turn').first().waitFor();
    expect(readFileSync(path.join(home.project, 'mine.txt'), 'utf8')).toBe('bee\n');
    expect(fingerprintOf(path.join(home.project, '.git'))).toEqual(repository);

    await window.page.keyboard.press('Escape');
    await window.page.locator('.multiDiffEntry').getByRole('button', { name: 'Open File' }).click();
    await window.page.locator('.tab.active', { hasText: 'mine.txt' }).waitFor();
    await window.page.locator('.editor-instance .monaco-editor[data-uri$="/shop/mine.txt"]').waitFor();
    await expect
      .poll(() => window.page.locator('.tab .label-name').allInnerTexts(), { timeout: 10_000 })
      .toEqual(['mine.txt', expect.stringMatching(/^docs: turn of/)]);
  });

  it('deletes the reviews and the history when they are turned off', async () => {
    open.editor.configure({ 'openpets.review.enabled': false, 'openpets.history.enabled': false }, 'Machine');
    await until(async () => !(await open.window.rowsOf('Sessions')).join().match(/Recent|1 file/));
    await until(() => !/The sum is mended|mine\.txt/.test(everythingStored(home)));
  });
});
