import { describe, expect, it } from 'vitest';
import { hookEvent } from '../../agents/payloads/hook-event';
import { EVENT_KINDS } from '../../agents/sessions/event';
import { fromSaved, toSaved } from '../../extension/hub/saved-state';
import { HOUR, MINUTE, SECOND } from '../../pets/base/clock';
import { Story } from '../support/story';
import { fc } from '../support/testing';

/** One session of a running agent, told through hook payloads and Claude's status file. */
class Conversation extends Story {
  says(name, payload = {}, agent = 'claude') {
    const common = { hook_event_name: name, session_id: 's', prompt_id: 'p1', transcript_path: '/log' };
    return this.running(9)
      .hook(agent, { ...common, ...payload }, 9)
      .after(10);
  }

  command(command, id = 't1', name = 'PreToolUse') {
    return this.says(name, { tool_name: 'Bash', tool_input: { command }, tool_use_id: id });
  }

  /** With time for the hub to look. */
  status(status, statusUpdatedAt = this.now) {
    return this.writeStatus({ sessionId: 's', status, statusUpdatedAt }).after(500);
  }
}

const prompted = () => new Conversation().says('UserPromptSubmit');
const asking = () => prompted().command('make').command('make', undefined, 'PermissionRequest');
const subagent = (id) => ({ id, type: 'subagent', status: 'running' });

describe('a wait', () => {
  it('ends when the status file says so, while the approved command still runs', () => {
    expect(asking().after(SECOND).status('busy').row.state).toBe('running');
  });

  it('outlasts a status that is older than it, and the end of another call', () => {
    const story = asking();
    expect(story.status('busy', story.now - SECOND).row.state).toBe('waiting');
    expect(story.says('PostToolUse', { tool_name: 'Read', tool_use_id: 'other' }).row.state).toBe('waiting');
  });

  it("for a question is its own, beside a subagent's approval", () => {
    const call = { child: 'a', call: 'c', activity: 'running' };
    const story = new Story().event('s', 'tool-start', call).event('s', 'wait-start', call);
    story.event('s', 'wait-start', { reason: 'question' }).event('s', 'tool-end', call);
    expect(story.row).toMatchObject({ state: 'waiting', reason: 'question' });
  });

  it("of Gemini's outlasts what its memory job reads, and so does its stop", () => {
    const story = new Conversation();
    const says = (name, more = {}) => story.says(name, { prompt_id: undefined, ...more }, 'gemini');
    const jobReads = () => ['BeforeTool', 'AfterTool'].map((name) => says(name, { tool_name: 'read_file' }));
    says('BeforeAgent').write({ type: 'user', content: [{ text: 'Go' }], timestamp: story.now });
    says('BeforeTool', { tool_name: 'replace' });
    says('Notification', { notification_type: 'ToolPermission' });
    jobReads();
    expect(story.row.state).toBe('waiting');
    says('AfterTool', { tool_name: 'replace' });
    says('AfterAgent');
    jobReads();
    expect(story.after(SECOND).row.state).toBe('success');
  });

  it('belongs to the right one of two parallel commands', () => {
    const story = prompted()
      .command('rm x', 't1')
      .command('ls', 't2')
      .command('rm x', undefined, 'PermissionRequest');
    expect(story.command('ls', 't2', 'PostToolUse').row.state).toBe('waiting');
    expect(story.command('rm x', 't1', 'PostToolUse').row.state).toBe('running');
  });

  it('ends with the next call when the approved one failed without a word', () => {
    const story = prompted()
      .says('PreToolUse', { tool_name: 'mcp__db', tool_use_id: 't0' })
      .says('PermissionRequest', { tool_name: 'mcp__db' });
    expect(story.after(5 * SECOND).command('make').row.state).toBe('running');
    expect(story.command('make', 't1', 'PostToolUse').after(2 * SECOND).row.state).toBe('thinking');
  });

  it.each(['view', 'openpets-openpets_say'])('outlasts the end of %s where calls have no ids', (toolName) => {
    const story = new Conversation();
    const steps = [
      ['PreToolUse', { toolName: 'bash' }],
      ['PreToolUse', { toolName }],
      ['Notification', { notification_type: 'permission_prompt' }],
      ['PostToolUse', { toolName }],
    ];
    for (const [name, payload] of steps) story.says(name, payload, 'copilot');
    expect(story.row.state).toBe('waiting');
  });

  it("outlasts the end of a subagent's command where calls have no ids", () => {
    const running = { agent: 'copilot', activity: 'running' };
    const story = new Story()
      .event('s', 'tool-start', running)
      .event('s', 'wait-start', { agent: 'copilot' });
    for (const kind of ['tool-start', 'tool-end']) story.event('s', kind, { ...running, child: 'helper' });
    expect(story.row.state).toBe('waiting');
    expect(story.event('s', 'tool-end', running).row.state).not.toBe('waiting');
  });

  it('is shown, and ends, whatever the length of its ids', () => {
    const ids = (call) => ({
      session_id: 's'.repeat(300),
      tool_name: 'Bash',
      tool_use_id: `${'t'.repeat(5000)}${call}`,
    });
    const story = new Conversation().says('PreToolUse', ids(1)).says('PermissionRequest', ids(1));
    expect(story.says('PostToolUse', ids(2)).row.state).toBe('waiting');
    expect(story.says('PostToolUse', ids(1)).row.state).toBe('running');
  });

  it('of Codex stays for hours, although its log does not grow', () => {
    const story = new Conversation().says('PermissionRequest', { tool_name: 'Bash' }, 'codex');
    expect(story.write({ type: 'event_msg', payload: { type: 'token_count' } }).after(HOUR).row.state).toBe(
      'waiting',
    );
  });

  it("that Codex's reviewer has not answered for 35 s was handed to the user", () => {
    const story = new Conversation().window('here').says('UserPromptSubmit', {}, 'codex');
    story.write({ type: 'turn_context', payload: { approvals_reviewer: 'auto_review' } });
    const askedAt = story.now;
    expect(story.says('PermissionRequest', { tool_name: 'Bash' }, 'codex').after(30 * SECOND).row.state).toBe(
      'running',
    );
    expect([story.after(6 * SECOND).row, story.alerts.length]).toMatchObject([
      { state: 'waiting', since: askedAt },
      1,
    ]);
  });

  it('is found in the status file of a session whose prompt was never heard', () => {
    const story = prompted().says('Stop').after(MINUTE);
    const askedAt = story.now;
    expect(story.status('waiting').after(SECOND).row).toMatchObject({ state: 'waiting', since: askedAt });
  });

  it('is one wait, however many events tell of it', () => {
    const story = asking();
    const { since } = story.row;
    expect(
      story.after(6 * SECOND).says('Notification', { notification_type: 'permission_prompt' }).row,
    ).toMatchObject({ state: 'waiting', since });
  });

  describe.each([
    ['ExitPlanMode', 'plan'],
    ['AskUserQuestion', 'question'],
  ])('at %s', (tool_name, reason) => {
    const started = () => prompted().says('PreToolUse', { tool_name, tool_use_id: 't1' });

    it('takes its reason from a hook that is slower than the status file, and alerts once', () => {
      const story = started().window('w').status('waiting').after(SECOND);
      const { since } = story.row;
      story.says('PermissionRequest', { tool_name }).after(MINUTE);
      expect([story.row, story.alerts.length]).toMatchObject([{ state: 'waiting', reason, since }, 1]);
      story.says('PostToolUse', { tool_name, tool_use_id: 't1' });
      expect(story.status('busy').row.state).not.toBe('waiting');
    });

    it('keeps its reason when the dialog opens long after the hook', () => {
      const story = started().writeStatus({ sessionId: 's', status: 'busy', entrypoint: 'cli' });
      story.says('PermissionRequest', { tool_name }).after(3 * SECOND);
      expect(story.row.state).toBe('working');
      expect(story.status('waiting').after(SECOND).row).toMatchObject({ state: 'waiting', reason });
    });
  });

  it.each([
    ['claude', 'Notification', { notification_type: 'elicitation_dialog' }, 'question'],
    ['codex', 'PreToolUse', { tool_name: 'request_user_input' }, 'question'],
    ['copilot', 'PreToolUse', { tool_name: 'exit_plan_mode' }, 'plan'],
    [
      'gemini',
      'Notification',
      { notification_type: 'ToolPermission', details: { type: 'ask_user' } },
      'question',
    ],
  ])("of %s takes the new reason when an approval's answer went unheard", (agent, name, payload, reason) => {
    const story = new Conversation().event('s', 'wait-start', { agent, activity: 'editing' });
    story.says(name, { prompt_id: undefined, ...payload }, agent);
    expect(story.rows).toMatchObject([{ state: 'waiting', reason }]);
  });

  it('stays for hours while the agent vouches for it, and else becomes "no news"', () => {
    expect(
      asking()
        .status('waiting')
        .after(5 * HOUR).row.state,
    ).toBe('waiting');
    expect(asking().after(MINUTE).row.state).toBe('waiting');
    expect(asking().after(11 * MINUTE).row).toMatchObject({ state: 'idle', noNewsSince: expect.any(Number) });
  });
});

describe('work', () => {
  it('ends without a celebration when only the status file tells of Esc', () => {
    expect(prompted().command('make').after(SECOND).status('idle').row).toMatchObject({
      state: 'idle',
      unread: false,
    });
  });

  it('goes on through a 15-minute command', () => {
    const story = prompted()
      .command('make')
      .status('busy')
      .after(15 * MINUTE);
    expect(story.row.state).toBe('running');
    expect(story.row.noNewsSince).toBeUndefined();
    expect(story.now - story.row.since).toBeGreaterThanOrEqual(15 * MINUTE);
  });

  it('becomes "no news" when the status file stops telling', () => {
    expect(
      prompted()
        .command('make')
        .status('busy')
        .status(undefined)
        .after(4 * MINUTE).row,
    ).toMatchObject({ state: 'running', noNewsSince: expect.any(Number) });
  });

  it('becomes "no news" when a log that looks busy has stopped growing', () => {
    const story = new Conversation().says('UserPromptSubmit', {}, 'codex');
    const grow = () => story.write({ type: 'event_msg', payload: { type: 'token_count' } }).after(2 * MINUTE);
    for (const _ of [1, 2, 3]) expect(grow().row.state).toBe('thinking');
    expect(story.after(2 * MINUTE).row.noNewsSince).toBeDefined();
  });

  it('goes back to thinking after a tool', () => {
    expect(
      prompted()
        .command('make')
        .command('make', 't1', 'PostToolUse')
        .after(2 * SECOND).row.state,
    ).toBe('thinking');
  });

  it('is not an error when a test or a search fails', () => {
    const story = prompted().command('npm test').command('npm test', 't1', 'PostToolUseFailure');
    expect(story.row).toMatchObject({ state: 'testing', tests: 'failed' });
    expect(story.command('grep x', 't2', 'PostToolUseFailure').says('Stop').row).toMatchObject({
      state: 'success',
      tests: 'failed',
    });
  });

  it.each(['PostToolUse', 'PostToolUseFailure'])(
    'loses the verdict of %s at the next edit, and not before',
    (end) => {
      const story = prompted()
        .command('npm test', 't1', end)
        .says('Stop')
        .says('UserPromptSubmit', { prompt_id: 'p2' });
      const use = (tool_name) =>
        story.says('PreToolUse', { prompt_id: 'p2', tool_name, tool_use_id: tool_name }).row.tests;
      expect([use('Read'), use('Edit')]).toEqual([expect.any(String), undefined]);
    },
  );

  it('is suspended while its process is stopped, however long, and a wait comes back with its age', () => {
    const story = asking().status('waiting');
    const { since } = story.row;
    expect(story.running(9, { isStopped: true }).after(HOUR).row).toMatchObject({
      state: 'idle',
      suspended: true,
      noNewsSince: undefined,
    });
    expect(story.running(9).after(2 * SECOND).row).toMatchObject({
      state: 'waiting',
      since,
      suspended: undefined,
    });
  });

  it('begins with no prompt when the status file stays busy', () => {
    const story = prompted().says('Stop').after(MINUTE);
    expect(story.status('busy').after(2 * SECOND).row.state).toBe('thinking');
    expect(story.says('Stop').status('idle').row.state).toBe('success');
  });

  it('claims no verdict when a pipe hides the exit code', () => {
    expect(prompted().command('npm test | tail', 't1', 'PostToolUse').row.tests).toBeUndefined();
  });

  it('carries on through an automatic compaction', () => {
    expect(
      prompted()
        .says('PreCompact')
        .says('SubagentStop', { agent_id: 'c' })
        .says('SessionStart', { source: 'compact' }).row.state,
    ).toBe('thinking');
  });

  it("goes on when another tool's stop hook sends the agent back", () => {
    expect(prompted().says('Stop').command('make').after(1500).status('busy').row.state).toBe('thinking');
  });

  it('survives a clock that jumps back', () => {
    const story = prompted().command('make');
    story.setClock(story.now - HOUR / 2).input({ type: 'tick' });
    expect(story.row.since).toBeLessThanOrEqual(story.now);
    expect(story.says('Stop').row.state).toBe('success');
  });
});

describe('success', () => {
  it('waits for background subagents, but not for a dev server', () => {
    const story = prompted().says('Stop', { background_tasks: [subagent('a'), subagent('b')] });
    expect(story.row).toMatchObject({ state: 'working', subagents: 2 });
    story.says('SubagentStop', { agent_id: 'a' }).says('UserPromptSubmit', { prompt_id: 'p2' });
    // The second subagent was killed, and never reports its end.
    story.says('Stop', {
      prompt_id: 'p2',
      background_tasks: [{ id: 'dev', type: 'shell', status: 'running' }],
    });
    expect(story.row).toMatchObject({ state: 'success', subagents: 0 });
  });

  it('comes by itself when the agent takes no further turn after its last subagent', () => {
    expect(
      prompted()
        .says('Stop', { background_tasks: [subagent('a')] })
        .says('SubagentStop', { agent_id: 'a' })
        .after(6 * SECOND).row.state,
    ).toBe('success');
  });

  it('is no "no news" when the machine slept before it came', () => {
    const story = prompted()
      .says('Stop', { background_tasks: [subagent('a')] })
      .says('SubagentStop', { agent_id: 'a' });
    expect(story.setClock(story.now + HOUR).after(0).row).toMatchObject({
      state: 'success',
      noNewsSince: undefined,
    });
  });

  it('still waits for a subagent that outlived a failed turn', () => {
    const story = prompted()
      .says('SubagentStart', { agent_id: 'a' })
      .says('StopFailure')
      .says('UserPromptSubmit', { prompt_id: 'p2' });
    expect(story.says('Stop', { prompt_id: 'p2', background_tasks: [subagent('a')] }).row.state).toBe(
      'working',
    );
  });

  it.each(['idle', 'shell'])(
    'waits for as long as the status file is busy, and comes with "%s"',
    (status) => {
      const story = prompted().status('busy').says('Stop');
      expect(story.after(10 * MINUTE).row.state).toBe('thinking');
      expect(story.status(status).row).toMatchObject({ state: 'success', since: story.now - 500 });
    },
  );

  it('is played out when the agent is killed after its stop', () => {
    const story = prompted().window('here').status('busy').says('Stop');
    story.processes.clear();
    expect(story.after(SECOND).view).toMatchObject({
      sessions: [],
      windows: [{ roles: [{ pose: 'success' }] }],
    });
  });

  it('of Copilot waits for its background command, but not for ever', () => {
    const story = new Conversation().says('UserPromptSubmit', {}, 'copilot');
    story.event('s', 'turn-start', { agent: 'copilot', statusPath: '/log' });
    story.write({ type: 'user.message', timestamp: story.now }).writeStatus({ s: { working: true } });
    expect(story.says('Stop', {}, 'copilot').after(2 * MINUTE).row.state).toBe('thinking');
    expect(story.after(2 * MINUTE).row.state).toBe('success');
    expect(story.after(MINUTE).row.state).toBe('success');
  });

  it.each([
    ['permission.completed', 'abort'],
    ['abort', 'permission.completed'],
  ])('is neither claimed nor awaited after a decline that Copilot logs as %s, %s', (...types) => {
    const story = new Conversation().event('s', 'turn-start', { agent: 'copilot', statusPath: '/log' });
    const log = (type) => story.write({ type, timestamp: story.now, data: { requestId: 'r' } });
    log('user.message').after(SECOND);
    expect(log('permission.requested').after(SECOND).row.state).toBe('waiting');
    for (const type of types) log(type);
    expect(story.after(SECOND).row.state).toBe('idle');
  });

  it('is not renewed by idle reminders', () => {
    const story = prompted().says('Stop');
    const { since } = story.row;
    expect(story.after(MINUTE).says('Notification', { notification_type: 'idle_prompt' }).row).toMatchObject({
      state: 'success',
      since,
    });
  });

  it.each(['Interrupt', 'StopFailure'])('does not follow %s', (end) => {
    expect(prompted().says(end).says('Stop').row.state).not.toBe('success');
  });
});

describe('rows', () => {
  it('a resumed session is idle until it is prompted', () => {
    const story = prompted().says('SessionEnd').after(HOUR).says('SessionStart', { source: 'resume' });
    expect(story.row).toMatchObject({ state: 'idle', unread: false });
    expect(story.says('UserPromptSubmit', { prompt_id: 'p2' }).row.state).toBe('thinking');
  });

  it('/clear replaces the row even when the end of the old one was missed', () => {
    expect(
      prompted()
        .says('SessionStart', { session_id: 'next', source: 'clear' })
        .rows.map(({ id }) => id),
    ).toEqual(['next']);
  });

  it('a new conversation replaces an idle one of the same process', () => {
    expect(
      new Conversation()
        .says('SessionStart')
        .says('SessionStart', { session_id: 'next' })
        .rows.map(({ id }) => id),
    ).toEqual(['next']);
  });

  it.each(['Invented', 'SubagentStop', 'PostToolBatch', 'SessionEnd'])('%s alone makes none', (name) => {
    expect(new Conversation().says(name, { agent_id: 'a' }).rows).toEqual([]);
  });

  it('one whose first hook could not be traced is traced at its next event', () => {
    const story = new Story().hook('claude', { hook_event_name: 'UserPromptSubmit', session_id: 's' }, 8);
    expect(story.row.process).toBeUndefined();
    story.running(9).hook('claude', { hook_event_name: 'PermissionRequest', session_id: 's' }, 9);
    expect(story.row.process.pid).toBe(9);
  });

  it('at the limit, finished ones make way, then work for a wait, and what finds no room is counted', () => {
    const story = new Story().event('done', 'turn-end', { outcome: 'success' });
    for (let run = 0; run < 500; run += 1) story.event(`busy-${run}`, 'turn-start');
    story.event('one-too-many', 'turn-start').event('asks', 'wait-start');
    const ids = story.rows.map(({ id }) => id);
    expect([ids.length, ids[0], ids.includes('done'), ids.includes('busy-499')]).toEqual([
      500,
      'asks',
      false,
      true,
    ]);
    expect(story.state.dropped).toMatchObject({ 'too-many-sessions': { count: 1 } });
  });

  it.each(['claude', 'codex'])("%s in another agent's tool is its subagent, and never alerts", (agent) => {
    const story = prompted().window('here').command('sh review.sh');
    story.running(10, { name: 'bash', parent: 9 }).running(11, { parent: 10, hasTerminal: false });
    for (const name of ['SessionStart', 'UserPromptSubmit', 'PermissionRequest'])
      story.hook(agent, { hook_event_name: name, session_id: 'inner' }, 11);
    expect(story.after(MINUTE).rows).toMatchObject([{ id: 's', state: 'running', subagents: 1 }]);
    story.hook(agent, { hook_event_name: 'Stop', session_id: 'inner' }, 11).after(SECOND);
    expect([story.rows, story.alerts, story.state.cues]).toMatchObject([[{ subagents: 0 }], [], []]);
  });

  it("the user's own session keeps its row on a daemon that another agent's tool started", () => {
    const story = prompted().command('codex').running(11, { parent: 9, hasTerminal: false });
    for (const session_id of ['inner', 'own'])
      story.hook('codex', { hook_event_name: 'UserPromptSubmit', session_id }, 11);
    expect(story.rows.map(({ id }) => id)).toEqual(['s', 'own']);
  });

  it("an agent's panel keeps its row beside a chat that runs in the editor's own process", () => {
    const story = new Story()
      .running(5, { hasTerminal: false })
      .running(6, { parent: 5, hasTerminal: false });
    story
      .window('here', { pid: 5 })
      .event('chat', 'tool-start', { agent: 'copilot', activity: 'running', pid: 5 });
    expect(story.event('panel', 'turn-start', { pid: 6 }).rows).toHaveLength(2);
  });

  it("a subagent's own subagent is folded into the top session", () => {
    const story = new Story()
      .event('top', 'child-start', { child: 'a' })
      .event('a', 'wait-start', { child: 'b' });
    expect(story.rows).toMatchObject([{ id: 'top', state: 'waiting', subagents: 2 }]);
  });

  it("a Cursor turn through both hook files is one row, under Cursor's name", () => {
    const story = new Conversation();
    for (const [name, more] of [
      ['beforeSubmitPrompt'],
      ['postToolUseFailure', { tool_name: 'Grep', failure_type: 'error' }],
      ['stop', { status: 'completed' }],
    ]) {
      for (const file of ['claude', 'cursor'])
        story.says(name, { cursor_version: '3.19', conversation_id: 'c', generation_id: 'g', ...more }, file);
    }
    expect(story.rows).toMatchObject([{ agent: 'cursor', state: 'success' }]);
  });

  it.each([
    [
      'claude',
      { session_id: 's' },
      { CURSOR_VERSION: '3', DEVIN_PROJECT_DIR: '/p', CLAUDE_CODE_SESSION_ID: 's' },
    ],
    ['windsurf', { session_id: 's' }, { DEVIN_PROJECT_DIR: '/p', CLAUDE_CODE_SESSION_ID: 'inherited' }],
    ['copilot', { session_id: 's', timestamp: '2026-01-01' }, { CLAUDE_CODE_SESSION_ID: 'inherited' }],
  ])("a call through Claude's hook file is recognised as %s", (agent, payload, env) => {
    expect(
      hookEvent({ args: [], env, payload: { hook_event_name: 'UserPromptSubmit', ...payload } }).agent,
    ).toBe(agent);
  });

  it.each([
    [
      'windsurf',
      { agent_action_name: 'pre_run_command', trajectory_id: 't', tool_info: { command_line: 'pytest' } },
      { kind: 'tool-start', activity: 'testing' },
    ],
    [
      'windsurf',
      { agent_action_name: 'post_cascade_response', trajectory_id: 't' },
      { kind: 'turn-end', outcome: 'success' },
    ],
    [
      'copilot',
      { hook_event_name: 'PreToolUse', session_id: 's', tool_name: 'replace_string_in_file' },
      { kind: 'tool-start', activity: 'editing' },
    ],
    [
      'copilot',
      {
        hookEventName: 'PreToolUse',
        sessionId: 's',
        tool_name: 'run_in_terminal',
        tool_input: { command: 'go test' },
      },
      { activity: 'testing' },
    ],
    [
      'cursor',
      { hook_event_name: 'stop', conversation_id: 'c', status: 'aborted' },
      { outcome: 'interrupted' },
    ],
    [
      'cursor',
      {
        hook_event_name: 'postToolUse',
        conversation_id: 'c',
        tool_name: 'Shell',
        tool_input: { command: 'jest' },
        tool_output: '{"exitCode":1}',
      },
      { verdict: 'failed' },
    ],
  ])("%s: a payload from its vendor's docs", (agent, payload, event) => {
    expect(hookEvent({ args: ['--agent', agent], env: {}, payload })).toMatchObject({ agent, ...event });
  });
});

it('any events give a state that can be stored, and time alone always comes to rest', () => {
  const id = fc.option(fc.constantFrom('a', 'b'), { nil: undefined });
  const event = fc.record({
    kind: fc.constantFrom(...EVENT_KINDS),
    session: fc.constantFrom('1', '2'),
    turn: id,
    call: id,
    child: id,
    outcome: fc.constantFrom('success', 'error'),
    children: fc.subarray(['a']),
  });
  fc.assert(
    fc.property(fc.array(event, { maxLength: 40 }), (events) => {
      const story = new Story().window('here');
      for (const next of events) story.input({ type: 'event', event: { agent: 'x', ...next } }).after(700);
      const stored = JSON.parse(JSON.stringify(toSaved(story.state, story.now)));
      expect(fromSaved(stored).state.sessions).toEqual(story.state.sessions);
      expect([story.after(9 * HOUR).rows, story.wakeAt]).toEqual([[], Number.POSITIVE_INFINITY]);
    }),
  );
});
