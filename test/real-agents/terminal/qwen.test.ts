import { expect, it } from 'vitest';
import { allOf, provideAgents, provideTmux } from '../../support/provision';
import { describeWith } from '../../support/testing';
import { qwen } from '../programs/qwen';
import { COLOUR, Visit } from '../visit';

const provided = allOf(provideAgents(), provideTmux());

describeWith('Qwen Code in a terminal', provided, () => {
  it('a question, a plan, a name, a full context, and our tools once they are allowed', async () => {
    const visit = await Visit.prepare(qwen);
    await visit.home.configure('qwen', '--global', '--allow-tools');
    await visit.start();
    const question = { tool: 'ask_user_question', input: { questions: [{ ...COLOUR, multiSelect: false }] } };
    await visit.turn([qwen.say('Hello there'), question], /Blue/, 'question');
    expect(visit.window.speech).toContain('Hello there');

    await visit.terminal.submit('/plan');
    await visit.terminal.until(/Enabled plan mode/);
    await visit.turn([{ tool: 'exit_plan_mode', input: { plan: 'Do it' } }], /keep planning/, 'plan');

    await visit.terminal.submit('/rename auth-fix');
    await visit.expectRow({ label: 'auth-fix' });
    await visit.terminal.submit(visit.lab.model.script({ text: 'Full.', tokens: 180_000 }));
    await visit.expectRow({ state: 'success', isContextFull: true });
  });
});
