import path from 'node:path';
import { expect } from 'vitest';
import { isBusy } from '../../pets/reactions';
import { provideAgents } from '../support/provision';
import { until } from '../support/scratch';
import { scratch } from '../support/testing';
import { HeadlessWindow } from '../support/window';
import { held } from './fake-model';
import { Lab } from './lab';

export const FORM_SERVER = path.join(import.meta.dirname, 'form-server.cjs');
export const COLOUR = {
  question: 'Which colour?',
  header: 'Colour',
  options: ['Red', 'Blue'].map((label) => ({ label, description: label })),
};

/** One session of an agent, and the window that shows it. */
export class Visit {
  static async prepare(agent) {
    const home = scratch();
    const lab = await Lab.start(home, provideAgents(), agent);
    await home.configure(agent.id, '--global');
    return Object.assign(new Visit(), { home, lab, window: await HeadlessWindow.open(home) });
  }

  async start(ready = undefined) {
    this.terminal = await this.lab.interactive(undefined, ready);
  }

  async expectRow(wanted) {
    const options = { timeout: 20_000, message: this.terminal.screen };
    await expect.poll(() => this.window.sessions, options).toMatchObject([wanted]);
  }

  async answer(dialog, reason, keys = ['Enter']) {
    await this.terminal.untilDialog(dialog);
    await this.expectRow({ state: 'waiting', reason });
    for (const key of keys) await this.terminal.press(key);
  }

  /** A turn whose steps open a dialog. The model holds its last reply, so that only the answer can end the wait. */
  async turn(steps, ...answer) {
    const [end, before] = [held(), this.window.states.length];
    await this.terminal.submit(this.lab.model.script(...steps, end));
    await this.answer(...answer);
    await until(
      () => end.isReached,
      () => this.terminal.screen,
    );
    await this.expectRow({ state: expect.toSatisfy(isBusy) });
    expect(this.window.states.slice(before)).not.toContain('success');
    end.release();
    await this.expectRow({ state: 'success' });
  }
}
