import { existsSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { allOf, provideAgents, provideTmux } from '../../support/provision';
import { describeWith } from '../../support/testing';
import { kilo } from '../programs/kilo';
import { COLOUR, Visit } from '../visit';

const PLAN = '.kilo/plans/sum.md';

describeWith('Kilo in a terminal', allOf(provideAgents(), provideTmux()), () => {
  it("Kilo: a denial, Esc, a question and a plan, as one session beside OpenCode's plugin", async () => {
    const visit = await Visit.prepare(kilo);
    const { home, lab, window } = visit;
    await home.configure('opencode', '--global');
    home.write(
      path.join(home.project, '.kilo/plugins/moved.js'),
      home.read('.config/opencode/plugins/openpets.js'),
    );
    await visit.start();
    const { terminal } = visit;

    await terminal.submit(lab.model.script(lab.asking('touch denied')));
    await visit.answer(kilo.approvalPrompt, 'approval', ['Escape']);
    await visit.answer(/Reject permission/, 'approval');
    await visit.expectRow({ agent: 'kilo', state: 'idle', label: 'shop' });
    expect(existsSync(path.join(home.project, 'denied'))).toBe(false);

    await terminal.submit(lab.model.script(kilo.shell('sleep 120')));
    await visit.expectRow({ state: 'running' });
    await terminal.press('Escape');
    await terminal.press('Escape');
    await visit.expectRow({ state: 'idle' });
    expect(window.states).not.toContain('success');

    await visit.turn([{ tool: 'question', input: { questions: [COLOUR] } }], /esc dismiss/, 'question');

    await terminal.submit('/agents');
    await terminal.untilDialog(/Select agent/);
    await terminal.submit('plan');
    const plan = [
      { tool: 'write', input: { filePath: PLAN, content: 'Add them.' } },
      { tool: 'plan_exit', input: { path: PLAN } },
    ];
    await visit.turn(plan, /Ready to implement/, 'plan', ['2']);

    await terminal.submit('/exit');
    await window.untilState('gone');
    expect(Object.keys(window.model.view.lastEvents)).toEqual(['kilo']);
  });
});
