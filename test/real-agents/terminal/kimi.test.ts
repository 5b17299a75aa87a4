import { expect, it } from 'vitest';
import { allOf, provideAgents, provideTmux } from '../../support/provision';
import { describeWith } from '../../support/testing';
import { HANG } from '../fake-model';
import { kimi } from '../programs/kimi';
import { COLOUR, Visit } from '../visit';

const provided = allOf(provideAgents(), provideTmux());

describeWith('Kimi Code in a terminal', provided, () => {
  it("is right about a subagent's approval, a question, a plan, Esc, an error and its name", async () => {
    const visit = await Visit.prepare(kimi);
    const { lab, window } = visit;
    await visit.start();
    const { terminal } = visit;

    const delegate = (...steps) => ({
      tool: 'Agent',
      input: { description: 'Help', subagent_type: 'coder', prompt: lab.model.script(...steps) },
    });
    // One subagent stops and one fails, each with the hook that would end the turn.
    const steps = [delegate(lab.asking('touch approved')), delegate({ status: 400 })];
    await visit.turn(steps, kimi.approvalPrompt, 'approval');
    expect(window.states).not.toContain('error');
    expect(window.sessions).toMatchObject([{ label: 'shop', placeKind: 'tmux' }]);
    expect(window.sessions[0].isHeadless).toBeUndefined();

    const question = { tool: 'AskUserQuestion', input: { questions: [COLOUR] } };
    await visit.turn([question], /Which colour/, 'question', ['Enter', 'Enter']);

    const planFile = () => /\/[^ "`]*\/plans\/[\w-]+\.md/.exec(lab.model.requests.at(-1))?.[0];
    const plan = [
      { tool: 'EnterPlanMode', input: {} },
      () => kimi.write(planFile(), 'Do it'),
      { tool: 'ExitPlanMode', input: {} },
    ];
    await visit.turn(plan, /Ready to build/, 'plan');

    await terminal.submit(lab.model.script(HANG));
    await visit.expectRow({ state: 'thinking' });
    await terminal.press('Escape');
    await visit.expectRow({ state: 'idle' });

    await terminal.submit(lab.model.script({ status: 401 }));
    await visit.expectRow({ state: 'error', reason: 'sign-in' });
    await terminal.submit('/title auth-fix');
    await visit.expectRow({ label: 'auth-fix' });
    expect(terminal.screen).not.toMatch(/hook/i);
  });
});
