import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { REACTIONS } from '../../pets/reactions';
import { discoveryOf, sendEvent } from '../support/hub';
import { packFiles, writePack } from '../support/packs';
import { Scratch, until } from '../support/scratch';
import { describeWith } from '../support/testing';
import { Editor, provideEditor, violationsIn } from './editor';
import { changesDuring, flawsIn } from './stage-checks';

const provided = provideEditor();

describeWith('the pet in real VS Code', provided, () => {
  const home = new Scratch();
  const open = {};
  const react = (reaction, ...flags) => home.cli(['react', reaction, ...flags]);
  const showing = (reaction) => open.stage.locator(`.actor[data-reaction="${reaction}"]`).first().waitFor();

  beforeAll(async () => {
    open.editor = await Editor.start(home, provided);
  });
  afterAll(() => home.dispose());

  /** A window takes long to open, so the tests of a group use one, in their order. Each leaves it fit for the next. */
  function shareWindow() {
    beforeAll(async () => {
      open.window = await open.editor.openWindow();
      await open.window.command('OpenPets: Show Pet');
      open.stage = await open.window.webview();
      await until(() => discoveryOf(home));
    });
    afterAll(() => open.editor.reset());
  }

  describe('at rest', () => {
    shareWindow();

    it('looks at the pointer, and answers a click', async () => {
      const { x, y } = await open.stage.locator('.pet').boundingBox();
      await until(async () => {
        await open.window.page.mouse.move(x - 40 + Math.random(), y);
        return Number(await open.stage.locator('.sprite').getAttribute('data-cell')) >= 72;
      });
      await open.stage.locator('.pet').click();
      await open.stage.locator('.sprite[data-prop="waving"]').waitFor();
      expect(await open.window.status()).toBe('Idle');
    });

    it('falls asleep when nothing happens, and then paints nothing', async () => {
      await until(
        async () =>
          (await changesDuring(open.stage, 1500)) === 0 && !(await open.stage.locator('.bubble').isVisible()),
      );
      await open.stage.evaluate(() => {
        const real = window.setTimeout;
        // Shortens the next wait for sleep, and only that one.
        window.setTimeout = (work, ms) => {
          if (ms < 180_000) return real(work, ms);
          window.setTimeout = real;
          return real(work, 2000);
        };
      });
      await open.stage.locator('.pet').click();
      await open.stage.locator('.sleeper').waitFor();
      expect(await changesDuring(open.stage, 1000)).toBe(0);
    });

    it('plays a demo that is labelled as one, and makes no session', async () => {
      await open.window.command('OpenPets: Play Demo');
      await open.window.untilStatus(/Demo · Editing/);
      expect(await open.stage.locator('.caption').innerText()).toBe('Demo');
      expect(await open.window.rowsOf('Sessions')).toEqual([]);
      await showing('success');
      await open.window.untilStatus(/Idle/);
    });

    it('hears "openpets say" from a terminal with no Node and no install', async () => {
      await open.window.newTerminal();
      await open.window.type('command -v node || openpets say Hello from the shell --reaction waving');
      await open.stage.locator('.message', { hasText: 'Hello from the shell' }).waitFor();
      await showing('idle');
    });

    it('speaks in the status bar with the sidebar closed, where a click shows it again', async () => {
      await open.window.command('View: Toggle Primary Side Bar Visibility');
      await home.cli(['say', 'Still here']);
      await open.window.untilStatus(/Still here/);
      await open.window.statusBar.click();
      expect(await (await open.window.webview()).locator('.actor').count()).toBe(1);
    });

    it('keeps its editor tab over a reload, and floats it into a window of its own', async () => {
      const { window } = open;
      await window.command('View: Toggle Primary Side Bar Visibility');
      await window.command('OpenPets: Open Pet in Editor Tab');
      await window.webview();
      await window.reload();
      await window.webview();
      expect(await window.page.locator('.tab.active').innerText()).toContain('OpenPets');

      const [floating] = await Promise.all([
        window.page.context().waitForEvent('page'),
        window.command('OpenPets: Float Pet'),
      ]);
      await react('testing');
      await floating
        .frameLocator('iframe.webview')
        .frameLocator('#active-frame')
        .locator('[data-reaction="testing"]')
        .waitFor();
      // A compact window has no tabs.
      await floating.locator('.tabs-container').waitFor({ state: 'hidden' });
    });
  });

  describe('and its settings', () => {
    shareWindow();

    it('follows the commands for size, speech and pause, which a demo leaves on', async () => {
      await open.window.choose('OpenPets: Set Pet Size', 'Small');
      await until(async () => (await open.stage.locator('.pet').boundingBox()).width === 64);
      await open.window.command('OpenPets: Turn Speech On or Off');
      await until(async () => (await home.cli(['say', 'Hush'])).stderr.includes('speech is turned off'));
      await home.cli(['say', 'Hush', '--reaction', 'testing']);
      await showing('testing');
      expect(await open.stage.locator('.message').isVisible()).toBe(false);
      await react('idle');

      await open.window.command('OpenPets: Pause or Resume Pet');
      await open.window.untilStatus(/Paused/);
      await open.stage.locator('.sleeper').waitFor();
      await open.window.command('OpenPets: Play Demo');
      await open.window.untilStatus(/Demo/);
      await open.window.untilStatus(/Paused/);
      await open.window.command('OpenPets: Pause or Resume Pet');
      await open.window.untilStatus(/Idle/);
    });

    it('has a distinct still, face and announcement for each reaction under reduced motion', async () => {
      await open.window.page.emulateMedia({ reducedMotion: 'reduce' });
      const [stills, faces] = [new Set(), new Set()];
      for (const reaction of REACTIONS.toReversed()) {
        await react(reaction);
        await showing(reaction);
        await open.window.statusBar.locator(`.codicon-openpets-${reaction}`).waitFor();
        stills.add(
          await open.stage
            .locator('.sprite')
            .evaluate(({ dataset, lastChild }) => `${dataset.cell} ${lastChild.hidden || lastChild.src}`),
        );
        faces.add(
          await open.window.statusBar
            .locator('.codicon')
            .evaluate((icon) => getComputedStyle(icon, '::before').content),
        );
      }
      expect([stills.size, faces.size]).toEqual([11, 11]);
      await react('waiting');
      await open.stage.getByRole('status').getByText('Miso: Waiting').waitFor({ state: 'attached' });
      expect(await changesDuring(open.stage, 1000)).toBe(0);
      expect(await violationsIn(open.stage)).toEqual([]);

      await open.window.choose('OpenPets: Set Pet Motion', 'Always animate');
      await until(async () => (await changesDuring(open.stage, 500)) > 0);
    });
  });

  describe('with sessions', () => {
    shareWindow();

    it('says where an agent without a terminal runs, and why a system notification cannot show; snoozes, marks and dismisses', async () => {
      const { window } = open;
      open.editor.configure(
        { 'openpets.alerts.osNotification': true, 'openpets.alerts.minTurnSeconds': 0 },
        'Machine',
      );
      // Each turn is another chance, for as long as the editor takes to read its settings.
      await until(async () => {
        for (const kind of ['turn-start', 'turn-end'])
          await sendEvent(home, kind, { session: 'far', outcome: 'success' });
        return window
          .toast('cannot work here')
          .waitFor({ timeout: 1000 })
          .then(
            () => true,
            () => false,
          );
      });
      await window.command('Notifications: Clear All Notifications');
      await window.untilRow('Sessions', /Done ●$/);
      await window.command('OpenPets: Mark All Sessions as Read');
      await window.untilRow('Sessions', /Done$/);
      await window.choose('OpenPets: Go to Session', 'Pi');
      await window.toast('has no terminal here').waitFor();
      for (const choice of ['15 minutes', 'End the snooze']) {
        await window.choose('OpenPets: Snooze Alerts', choice);
      }
      await window.choose('OpenPets: Dismiss Session', 'Pi');
      await window.pane('Sessions').getByText('No agent is connected yet').waitFor();
      open.editor.configure({ 'openpets.alerts.osNotification': false }, 'Machine');
    });

    it("puts a speaker's name over its words when another agent has the caption of a stage of one", async () => {
      open.editor.configure({ 'openpets.stage': 'one' }, 'Machine');
      await sendEvent(home, 'turn-start', { agent: 'claude', project: '/api', pid: process.pid });
      await sendEvent(home, 'wait-start', { agent: 'gemini', project: '/web' });
      await open.stage.locator('.caption', { hasText: 'web · Gemini CLI' }).waitFor();
      await home.cli(['say', 'Tests are green']);
      await open.stage.locator('.words', { hasText: 'Tests are green' }).waitFor();
      expect(await open.stage.locator('.speaker').innerText()).toBe('api · Claude Code');
      expect(await violationsIn(open.stage)).toEqual([]);
      for (const agent of ['claude', 'gemini']) await sendEvent(home, 'session-end', { agent });
    });

    it('shows or counts six waits in a sidebar of 170 px, with their names as text', async () => {
      const ids = ['puddle', 'bolt', 'one', 'two', 'three'];
      for (const id of ids.slice(2))
        writePack(home, `.openpets-editor/pets/${id}`, await packFiles({ id, displayName: '<img src=x>' }));
      await open.window.resizeSidebar(170);
      for (const pet of [undefined, ...ids])
        await sendEvent(home, 'wait-start', {
          session: pet ?? 's',
          pet,
          project: '/<b>$(bug)a-rather-long-project-name',
        });
      await open.window.untilStatus(/6 waiting/);
      const accountedFor = async () =>
        (await open.stage.locator('.actor[data-kind="waiting"]').count()) +
        Number.parseInt(await open.stage.locator('.more .state').textContent(), 10);
      await expect.poll(accountedFor, { timeout: 10_000 }).toBe(6);
      expect(await open.stage.evaluate('innerWidth')).toBeLessThanOrEqual(170);
      expect(await flawsIn(open.stage)).toEqual([]);
      expect(await open.stage.locator('b, img[src="x"]').count()).toBe(0);
      expect(await open.window.pane('Sessions').locator('.codicon-bug').count()).toBe(0);
    });
  });
});
