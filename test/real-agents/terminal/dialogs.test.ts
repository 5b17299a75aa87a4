import path from 'node:path';
import { expect, it } from 'vitest';
import { isBusy } from '../../../pets/reactions';
import { allOf, provideAgents, provideTmux } from '../../support/provision';
import { until } from '../../support/scratch';
import { describeWith } from '../../support/testing';
import { held } from '../fake-model';
import { claude, codex, copilot, gemini, openCode1, openCode2, pi } from '../programs';
import { COLOUR, FORM_SERVER, Visit } from '../visit';

const provided = allOf(provideAgents(), provideTmux());

describeWith('dialogs of real agents', provided, () => {
  it('Claude Code: a start-up dialog, a question, an MCP form and a plan', async () => {
    const visit = await Visit.prepare(claude);
    visit.lab.editJson('.claude.json', (config) => {
      config.hasSeenAutoDefaultNudge = false;
      config.mcpServers = {
        ...config.mcpServers,
        form: { command: 'node', args: [FORM_SERVER], alwaysLoad: true },
      };
    });
    visit.lab.editJson('.claude/settings.json', ({ permissions }) => permissions.allow.push('mcp__form'));
    await visit.start();
    await visit.answer(/Make auto mode/, 'question', ['Escape']);
    await visit.expectRow({ state: 'idle' });

    const question = { tool: 'AskUserQuestion', input: { questions: [{ ...COLOUR, multiSelect: false }] } };
    await visit.turn([question], /enter to select/i, 'question');
    await visit.turn([{ tool: 'mcp__form__ask', input: {} }], /Pick a size/, 'question', ['Down', 'Enter']);

    await visit.terminal.submit('/plan');
    await visit.terminal.until(/plan mode on/);
    const planFile = () => /\/[^ "`]*\/plans\/[\w-]+\.md/.exec(visit.lab.model.requests.at(-1))?.[0];
    const plan = [() => claude.write(planFile(), 'Do it'), { tool: 'ExitPlanMode', input: {} }];
    await visit.turn(plan, /Ready to code/, 'plan', ['Down', 'Enter']);
  });

  it('Codex: a question, a plan, and a question that it works on beside', async () => {
    const visit = await Visit.prepare(codex);
    const ask = (tool, question) => ({ tool, namespace: 'functions', input: { questions: [question] } });
    await visit.start();
    await visit.terminal.submit('/plan');
    await visit.terminal.until(/Plan mode/);
    await visit.turn([ask('request_user_input', { id: 'colour', ...COLOUR })], /Which colour/, 'question');
    await visit.turn([{ text: '<proposed_plan>\nDo it\n</proposed_plan>' }], /Implement this plan/, 'plan');

    const [work, end] = [held(codex.shell('true')), held()];
    const question = ask('request_user_input_async', { title: 'Which size?', options: ['Big', 'Small'] });
    await visit.terminal.submit(visit.lab.model.script(question, codex.shell('true'), work, end));
    await until(() => work.isReached);
    await visit.answer(/to answer/, 'question', ['S-Left', 'Enter']);
    // Codex takes the answer only between two replies of the model.
    work.release();
    await visit.expectRow({ state: expect.toSatisfy(isBusy) });
    end.release();
    await visit.expectRow({ state: 'success' });
  });

  it('Gemini CLI: a question and a plan', async () => {
    const visit = await Visit.prepare(gemini);
    visit.lab.editJson('.gemini/settings.json', ({ general }) => {
      general.plan = { directory: 'plans' };
    });
    visit.home.write(path.join(visit.home.project, 'plans/p.md'), 'Do it\n');
    await visit.start();
    const question = { tool: 'ask_user', input: { questions: [{ ...COLOUR, type: 'choice' }] } };
    await visit.turn([question], /Enter to select/, 'question');
    await visit.terminal.submit('/plan');
    await visit.terminal.until(/Plan Mode/i);
    await visit.turn([{ tool: 'exit_plan_mode', input: { plan_filename: 'p.md' } }], /Yes, /, 'plan');
  });

  it('Copilot CLI: a question and a plan', async () => {
    const visit = await Visit.prepare(copilot);
    await visit.start();
    const requestedSchema = { properties: { colour: { type: 'string', enum: ['Red', 'Blue'] } } };
    await visit.turn(
      [{ tool: 'ask_user', input: { message: 'Which colour?', requestedSchema } }],
      /Blue/,
      'question',
    );
    await visit.terminal.submit('/plan');
    const plan = {
      summary: 'Do it',
      actions: ['interactive', 'exit_only'],
      recommendedAction: 'interactive',
    };
    await visit.turn([{ tool: 'exit_plan_mode', input: plan }], /Accept plan/i, 'plan');
  });

  it('OpenCode 1: a question and a plan', async () => {
    const visit = await Visit.prepare(openCode1);
    visit.home.env.OPENCODE_EXPERIMENTAL_PLAN_MODE = '1';
    await visit.start();
    await visit.turn([{ tool: 'question', input: { questions: [COLOUR] } }], /esc dismiss/, 'question');
    await visit.terminal.press('Tab');
    await visit.turn([{ tool: 'plan_exit', input: {} }], /Would you like to/, 'plan');
  });

  it('OpenCode 2: a question and an MCP form', async () => {
    const visit = await Visit.prepare(openCode2);
    visit.lab.editJson('.config/opencode/opencode.json', (config) => {
      config.mcp = { ...config.mcp, form: { type: 'local', command: ['node', FORM_SERVER] } };
    });
    await visit.start();
    await visit.turn([{ tool: 'question', input: { questions: [COLOUR] } }], /esc dismiss/, 'question');
    const form = { tool: 'execute', input: { code: 'return await tools.form.ask({})' } };
    await visit.turn([form], /is requesting input/, 'question', ['Enter', 'Enter']);
  });

  it("Pi: project trust, and another extension's dialogs at the start, in a run and after it", async () => {
    const visit = await Visit.prepare(pi);
    visit.home.write(
      path.join(visit.home.project, '.pi/extensions/other.js'),
      `export default (pi) => {
        let runs = 0;
        pi.on('session_start', async (_, { ui }) => void (await ui.select('Which branch?', ['main'])));
        pi.on('agent_settled', async (_, { ui }) => void (++runs === 2 && (await ui.confirm('Commit?', 'Really'))));
      };`,
    );
    await visit.start(/Trust project folder/);
    await visit.answer(/Trust project folder/, 'question');
    await visit.answer(/Which branch/, 'question');
    await visit.expectRow({ state: 'idle' });
    await visit.turn([visit.lab.asking('touch approved')], pi.approvalPrompt, 'approval');

    const before = visit.window.states.length;
    await visit.terminal.submit(visit.lab.model.script());
    await visit.answer(/Commit\?/, 'approval', []);
    expect(visit.window.states.slice(before)).not.toContain('success');
    await visit.terminal.press('Enter');
    await visit.expectRow({ state: 'success' });
  });
});
