import { describe, expect, it } from 'vitest';
import { hookEvent } from '../../agents/payloads/hook-event';
import { EVENT_KINDS } from '../../agents/sessions/event';
import { attachProcess, NO_SESSIONS, reduce, updateSession } from '../../agents/sessions/reducer';
import { sessionsSchema } from '../../agents/sessions/schema';
import { applyStatus } from '../../agents/sessions/status';
import { advance, nextChangeAt } from '../../agents/sessions/time';
import { HOUR, MINUTE, SECOND } from '../../pets/base/clock';
import { fc } from '../support/testing';

/** One session, told through hook payloads, with a clock. */
class Story {
  state = NO_SESSIONS;
  now = HOUR;

  hook(name, payload = {}, agent = 'claude') {
    const event = hookEvent({
      args: ['--agent', agent],
      env: {},
      payload: { hook_event_name: name, session_id: 's', prompt_id: 'p1', ...payload },
    });
    if (event)
      this.state = attachProcess(
        reduce(this.state, event, this.now),
        event,
        { pid: 9, lineage: [9], shared: false },
        this.now,
      );
    return this.after(10);
  }

  command(command, id = 't1', name = 'PreToolUse') {
    return this.hook(name, { tool_name: 'Bash', tool_input: { command }, tool_use_id: id });
  }

  status(status, at = this.now) {
    this.state = updateSession(this.state, 'claude:s', this.now, (session) =>
      applyStatus(session, status && { status, at }, this.now),
    );
    return this;
  }

  after(ms) {
    this.now += ms;
    this.state = advance(this.state, this.now, () => false);
    return this;
  }

  get rows() {
    return Object.values(this.state.live);
  }

  get row() {
    return this.rows[0];
  }
}

const prompted = () => new Story().hook('UserPromptSubmit');
const asking = () => prompted().command('make').command('make', undefined, 'PermissionRequest');
const subagent = (id) => ({ id, type: 'subagent', status: 'running' });

describe('a wait', () => {
  it('ends when the status file says so, while the approved command still runs', () => {
    expect(asking().after(SECOND).status('busy').row.state).toBe('running');
  });

  it('outlasts a status that is older than it, and the end of another call', () => {
    const story = asking();
    expect(story.status('busy', story.now - SECOND).row.state).toBe('waiting');
    expect(story.hook('PostToolUse', { tool_name: 'Read', tool_use_id: 'other' }).row.state).toBe('waiting');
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
      .hook('PreToolUse', { tool_name: 'mcp__db', tool_use_id: 't0' })
      .hook('PermissionRequest', { tool_name: 'mcp__db' });
    expect(story.after(5 * SECOND).command('make').row).toMatchObject({
      state: 'running',
      tools: [{ call: 't1' }],
    });
  });

  it.each(['view', 'openpets-openpets_say'])('outlasts the end of %s where calls have no ids', (toolName) => {
    const story = new Story();
    const steps = [
      ['PreToolUse', { toolName: 'bash' }],
      ['PreToolUse', { toolName }],
      ['Notification', { notification_type: 'permission_prompt' }],
      ['PostToolUse', { toolName }],
    ];
    for (const [name, payload] of steps) story.hook(name, payload, 'copilot');
    expect(story.row.state).toBe('waiting');
  });

  it('is one wait, however many events tell of it', () => {
    const story = asking();
    const { since } = story.row;
    expect(
      story.after(6 * SECOND).hook('Notification', { notification_type: 'permission_prompt' }).row,
    ).toMatchObject({ state: 'waiting', since });
  });

  it('stays for hours while the agent vouches for it, and else becomes "no news"', () => {
    expect(
      asking()
        .status('waiting')
        .after(5 * HOUR).row.state,
    ).toBe('waiting');
    expect(asking().after(MINUTE).row.state).toBe('waiting');
    expect(asking().after(11 * MINUTE).row).toMatchObject({ state: 'idle', silent: true });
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
    expect(story.row.silent).toBeUndefined();
    expect(story.now - story.row.since).toBeGreaterThanOrEqual(15 * MINUTE);
  });

  it('becomes "no news" when the second signal is lost', () => {
    expect(
      prompted()
        .command('make')
        .status('busy')
        .status(undefined)
        .after(4 * MINUTE).row.silent,
    ).toBe(true);
  });

  it('becomes "no news" when a log that looks busy has stopped growing', () => {
    const story = prompted().after(4 * MINUTE);
    const session = applyStatus(
      story.row,
      { status: 'busy', at: 0, writtenAt: story.row.lastEventAt },
      story.now,
    );
    expect([session.silent, session.confirmed]).toEqual([true, undefined]);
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
    expect(story.row).toMatchObject({ state: 'testing', tests: { verdict: 'failed' } });
    expect(story.command('grep x', 't2', 'PostToolUseFailure').hook('Stop').row).toMatchObject({
      state: 'success',
      tests: { verdict: 'failed' },
    });
  });

  it('claims no verdict when a pipe hides the exit code', () => {
    expect(prompted().command('npm test | tail', 't1', 'PostToolUse').row.tests).toBeUndefined();
  });

  it('carries on through an automatic compaction', () => {
    expect(
      prompted()
        .hook('PreCompact')
        .hook('SubagentStop', { agent_id: 'c' })
        .hook('SessionStart', { source: 'compact' }).row.state,
    ).toBe('thinking');
  });

  it("goes on when another tool's stop hook sends the agent back", () => {
    expect(prompted().hook('Stop').command('make').after(1500).status('busy').row.state).toBe('thinking');
  });

  it('survives a clock that jumps back', () => {
    const story = prompted()
      .command('make')
      .after(-HOUR / 2);
    expect(story.row.since).toBeLessThanOrEqual(story.now);
    expect(story.hook('Stop').row.state).toBe('success');
  });
});

describe('success', () => {
  it('waits for background subagents, but not for a dev server', () => {
    const story = prompted().hook('Stop', { background_tasks: [subagent('a'), subagent('b')] });
    expect(story.row).toMatchObject({ state: 'working', children: ['a', 'b'] });
    story.hook('SubagentStop', { agent_id: 'a' }).hook('UserPromptSubmit', { prompt_id: 'p2' });
    // The second subagent was killed, and never reports its end.
    story.hook('Stop', {
      prompt_id: 'p2',
      background_tasks: [{ id: 'dev', type: 'shell', status: 'running' }],
    });
    expect(story.row).toMatchObject({ state: 'success', children: [] });
  });

  it('comes by itself when the agent takes no further turn after its last subagent', () => {
    expect(
      prompted()
        .hook('Stop', { background_tasks: [subagent('a')] })
        .hook('SubagentStop', { agent_id: 'a' })
        .after(6 * SECOND).row.state,
    ).toBe('success');
  });

  it('still waits for a subagent that outlived a failed turn', () => {
    const story = prompted()
      .hook('SubagentStart', { agent_id: 'a' })
      .hook('StopFailure')
      .hook('UserPromptSubmit', { prompt_id: 'p2' });
    expect(story.hook('Stop', { prompt_id: 'p2', background_tasks: [subagent('a')] }).row.state).toBe(
      'working',
    );
  });

  it('is not renewed by idle reminders', () => {
    const story = prompted().hook('Stop');
    const { since } = story.row;
    expect(story.after(MINUTE).hook('Notification', { notification_type: 'idle_prompt' }).row).toMatchObject({
      state: 'success',
      since,
    });
  });

  it.each(['Interrupt', 'StopFailure'])('does not follow %s', (end) => {
    expect(prompted().hook(end).hook('Stop').row.state).not.toBe('success');
  });
});

describe('rows', () => {
  it('a resumed session is idle until it is prompted', () => {
    const story = prompted().hook('SessionEnd').after(HOUR).hook('SessionStart', { source: 'resume' });
    expect(story.row).toMatchObject({ state: 'idle', unread: false });
    expect(story.hook('UserPromptSubmit', { prompt_id: 'p2' }).row.state).toBe('thinking');
  });

  it('/clear replaces the row even when the end of the old one was missed', () => {
    expect(
      prompted()
        .hook('SessionStart', { session_id: 'next', source: 'clear' })
        .rows.map(({ id }) => id),
    ).toEqual(['next']);
  });

  it('a new conversation replaces an idle one of the same process', () => {
    expect(
      new Story()
        .hook('SessionStart')
        .hook('SessionStart', { session_id: 'next' })
        .rows.map(({ id }) => id),
    ).toEqual(['next']);
  });

  it.each(['Invented', 'SubagentStop', 'PostToolBatch', 'SessionEnd'])('%s alone makes none', (name) => {
    expect(new Story().hook(name, { agent_id: 'a' }).rows).toEqual([]);
  });

  it("a Cursor turn through both hook files is one row, under Cursor's name", () => {
    const story = new Story();
    for (const [name, more] of [
      ['beforeSubmitPrompt'],
      ['postToolUseFailure', { tool_name: 'Grep', failure_type: 'error' }],
      ['stop', { status: 'completed' }],
    ]) {
      for (const file of ['claude', 'cursor'])
        story.hook(name, { cursor_version: '3.19', conversation_id: 'c', generation_id: 'g', ...more }, file);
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
      let state = events.reduce(
        (known, next, index) => reduce(known, { agent: 'x', ...next }, index * 700),
        NO_SESSIONS,
      );
      expect(sessionsSchema.safeParse(JSON.parse(JSON.stringify(state))).success).toBe(true);
      for (let step = 0; step < 20 && Object.keys(state.live).length > 0; step += 1)
        state = advance(
          state,
          Math.max(
            30_000,
            nextChangeAt(state, () => false),
          ),
          () => false,
        );
      expect(state.live).toEqual({});
    }),
  );
});
