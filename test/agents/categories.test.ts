import { afterEach, describe, expect, it, vi } from 'vitest';
import { claudeRecord } from '../../agents/known/claude/record';
import { failureOf } from '../../agents/payloads/failure';
import { hookEvent } from '../../agents/payloads/hook-event';
import { describeRun } from '../../agents/payloads/opencode-dialect/run';
import { OpenCodeTracker } from '../../agents/payloads/opencode-dialect/tracker';
import { EventSender } from '../../agents/payloads/plugin-sender';
import { findAgent } from '../../agents/registry';
import { NO_SESSIONS, reduce } from '../../agents/sessions/reducer';

// The payloads, log entries and files are those of the real agents, cut down. Cursor's are from its documentation.

const hook = (agent, payload, env = {}) =>
  hookEvent({ args: ['--agent', agent], env, payload: { session_id: 's', ...payload } });
const sourceOf = (agent) => findAgent(agent).probes.status;
const logged = (agent, ...entries) =>
  entries.reduce((known, entry) => sourceOf(agent).followLog(known, entry, 0), undefined);

const codexEntry = (type, more) => ({ type: 'event_msg', payload: { type, ...more } });
const codexError = (kind) => codexEntry('task_complete', { error: { codex_error_info: kind } });
const copilotError = (errorType, statusCode) => ({ type: 'session.error', data: { errorType, statusCode } });
const copilotRequest = (kind, requestId = 'r') => ({
  type: 'permission.requested',
  data: { requestId, permissionRequest: { kind } },
});
const geminiError = (text) => ({ type: 'error', content: `[API Error: ${text}]` });

/** The last event of an OpenCode turn that hears these on the bus. */
function openCode(...heard) {
  const events = [];
  const tracker = new OpenCodeTracker((event) => events.push(event));
  tracker.toolStarted('s', 'call_1', 'plan_exit', {});
  for (const [type, data] of heard) tracker.bus(type, { sessionID: 's', ...data });
  return events.at(-1);
}

/** Our real extension in a new process of Pi. */
async function startPi({ args = [], mode = 'tui', name = undefined } = {}) {
  vi.stubGlobal('OPENPETS_SETTINGS', {});
  vi.spyOn(process, 'argv', 'get').mockReturnValue(['node', 'pi', ...args]);
  for (const key of ['pi.1', 'pi.names.1']) delete globalThis[Symbol.for(`openpets-editor.${key}`)];
  const [handlers, events, state] = [{}, [], { name, editor: '', onKey: undefined }];
  vi.spyOn(EventSender.prototype, 'send').mockImplementation((event) => events.push(event));
  const { default: install } = await import('../../agents/known/pi/plugin');
  await install({
    on: (type, handler) => Object.assign(handlers, { [type]: handler }),
    registerCommand() {},
  });
  const context = {
    mode,
    hasUI: mode === 'tui',
    sessionManager: { getSessionId: () => 's', getSessionName: () => state.name },
    ui: { getEditorText: () => state.editor, onTerminalInput: (onKey) => Object.assign(state, { onKey }) },
  };
  const hear = (type, event = {}) => handlers[type](event, context).then(() => events.at(-1));
  await hear('session_start', { reason: 'startup' });
  const rename = (newName, editor) => {
    state.editor = editor;
    expect(state.onKey('\r')).toBeUndefined();
    state.name = newName;
    return hear('session_info_changed');
  };
  return { hear, rename, events };
}

afterEach(() => {
  vi.restoreAllMocks();
  vi.unstubAllGlobals();
});

describe('the kind of a failure', () => {
  it.each([
    ['rate_limit', 'rate-limit'],
    ['billing_error', 'rate-limit'],
    ['authentication_failed', 'sign-in'],
    ['server_error', 'other'],
  ])("is in Claude's hook: %s", (error, failure) => {
    expect(hook('claude', { hook_event_name: 'StopFailure', error })).toMatchObject({
      outcome: 'error',
      failure,
    });
  });

  it.each([
    ['rate_limit', 'Slow down', 'rate-limit'],
    ['authentication_failed', '401 scripted failure', 'sign-in'],
    ['billing_error', '403 Forbidden', 'other'],
  ])("is in Qwen's hook: %s, %s", (error, error_details, failure) => {
    expect(hook('qwen', { hook_event_name: 'StopFailure', error, error_details })).toMatchObject({ failure });
  });

  it.each([
    ['codex', 'rate-limit', [codexError({ response_too_many_failed_attempts: { http_status_code: 429 } })]],
    ['codex', 'rate-limit', [codexError('usage_limit_exceeded')]],
    ['codex', 'sign-in', [codexError({ http_connection_failed: { http_status_code: 401 } })]],
    ['codex', 'other', [codexError('context_window_exceeded')]],
    ['copilot', 'rate-limit', [copilotError('rate_limit', 429)]],
    ['copilot', 'sign-in', [copilotError('authentication', 401), { type: 'session.shutdown' }]],
    ['gemini', 'rate-limit', [geminiError('You have exhausted your daily quota on this model.')]],
    ['gemini', 'sign-in', [geminiError('{"error":{"code":401,"message":"scripted failure"}}')]],
    ['gemini', 'other', [geminiError('{"error":{"code":400,"message":"scripted failure"}}')]],
  ])('is in the log of %s: %s', (agent, failure, entries) => {
    expect(logged(agent, ...entries)).toEqual({ status: 'failed', at: 0, failure });
  });

  it.each([
    ['session.error', { name: 'APIError', data: { statusCode: 429 } }, 'rate-limit'],
    ['session.error', { name: 'APIError', data: { statusCode: 401 } }, 'sign-in'],
    ['session.error', { name: 'MessageAbortedError' }, undefined],
    ['session.execution.failed', { type: 'provider.auth', status: 401 }, 'sign-in'],
    ['session.execution.failed', { type: 'provider.free-limit' }, 'rate-limit'],
    ['session.execution.failed', { type: 'provider.invalid-request', status: 400 }, 'other'],
  ])("is in OpenCode's %s: %j", (type, error, failure) => {
    expect(openCode([type, { error }], ['session.idle'])).toMatchObject({ kind: 'turn-end', failure });
  });

  it.each([
    [429, 'error', 'rate-limit'],
    [401, 'error', 'sign-in'],
    [200, 'completed', undefined],
  ])("is that of Pi's last call: %d", async (lastStatus, outcome, failure) => {
    const { hear } = await startPi();
    await hear('agent_start');
    for (const status of [429, lastStatus]) {
      await hear('turn_start');
      await hear('after_provider_response', { status });
      await hear('turn_end');
    }
    await hear('agent_before_settle', { outcome });
    expect(await hear('agent_settled')).toMatchObject({ kind: 'turn-end', failure });
  });

  it("is in Cursor's end of a session, whose message is not kept", () => {
    const event = hook('cursor', {
      hook_event_name: 'sessionEnd',
      reason: 'error',
      error_message: 'Usage limit hit',
    });
    expect(event).toEqual({
      agent: 'cursor',
      session: 's',
      kind: 'session-end',
      outcome: 'error',
      failure: 'rate-limit',
    });
  });

  it.each([
    ['429: {"message":"scripted failure"}', 'rate-limit'],
    ['The prompt has 429 tokens too many', 'other'],
    [{}, 'other'],
  ])('is read from the message %j', (message, failure) => {
    expect(failureOf(undefined, message)).toBe(failure);
  });
});

describe('what a wait is about', () => {
  const notice = (type, more = {}) => ({ hook_event_name: 'Notification', notification_type: type, ...more });
  const geminiNotice = (type) => notice('ToolPermission', { details: { type } });

  it.each([
    [
      'claude',
      { hook_event_name: 'PermissionRequest', tool_name: 'mcp__openpets__openpets_say' },
      'approval',
      'tool',
    ],
    ['claude', notice('permission_prompt'), 'approval', undefined],
    ['claude', notice('elicitation_url_dialog'), 'question', undefined],
    ['copilot', notice('permission_prompt', { message: 'Edit file: sum.js' }), 'approval', 'edit'],
    ['copilot', notice('permission_prompt', { message: 'Run command: touch a' }), 'approval', 'command'],
    ['copilot', notice('permission_prompt', { message: 'Something new' }), 'approval', undefined],
    ['copilot', notice('elicitation_dialog', { message: 'Information requested' }), 'question', undefined],
    ['gemini', geminiNotice('edit'), 'approval', 'edit'],
    ['gemini', geminiNotice('mcp'), 'approval', 'tool'],
    ['gemini', geminiNotice('constructor'), 'approval', undefined],
  ])('is in the hook of %s: %j', (agent, payload, reason, subject) => {
    const event = hook(agent, payload);
    expect([event.reason, event.subject]).toEqual([reason, subject]);
  });

  it.each([
    ['qwen', 'run_shell_command', { reason: 'approval', activity: 'running' }],
    ['qwen', 'write_file', { reason: 'approval', activity: 'editing' }],
    ['qwen', 'exit_plan_mode', { reason: 'plan' }],
    ['kimi', 'Bash', { reason: 'approval', activity: 'running' }],
    ['kimi', 'Write', { reason: 'approval', activity: 'editing' }],
    ['kimi', 'ExitPlanMode', { reason: 'plan' }],
  ])('is the tool that %s asks for: %s', (agent, tool_name, wanted) => {
    expect(hook(agent, { hook_event_name: 'PermissionRequest', tool_name })).toMatchObject(wanted);
  });

  it("is in Copilot's log, while only one request is open", () => {
    expect(logged('copilot', copilotRequest('write')).subject).toBe('edit');
    expect(logged('copilot', copilotRequest('write'), copilotRequest('shell', 'r2')).subject).toBeUndefined();
  });

  it.each([
    ['permission.asked', { permission: 'bash' }, { subject: 'command' }],
    ['permission.asked', { action: 'edit' }, { subject: 'edit' }],
    ['permission.asked', { action: 'webfetch' }, { subject: 'tool' }],
    ['permission.asked', { permission: 'external_directory' }, { subject: undefined }],
    ['question.asked', { tool: { callID: 'call_1' } }, { reason: 'plan' }],
    ['question.asked', { tool: { callID: 'call_2' } }, { reason: 'question' }],
  ])("is in OpenCode's %s: %j", (type, data, wanted) => {
    expect(openCode([type, data])).toMatchObject(wanted);
  });

  it.each([
    [['bash'], 'command'],
    [['bash', 'edit'], undefined],
    [[], undefined],
  ])("follows from Pi's open calls: %j", async (tools, subject) => {
    const { hear } = await startPi();
    await hear('agent_start');
    for (const toolName of tools) await hear('tool_execution_start', { toolName, toolCallId: toolName });
    expect(await hear('ui_prompt_start', { kind: 'confirm' })).toMatchObject({ reason: 'approval', subject });
  });
});

describe("a session's name", () => {
  const FILES = {
    '../history.jsonl':
      '{"display":"/rename"}\n{"display":"/rename auth-fix"}\n{"display":"/name by-alias"}\n',
    '../jobs/j1/state.json': '{"name":"x","nameSource":"user"}',
    '../jobs/j2/state.json': '{"name":"x","nameSource":"auto"}',
  };
  const claudeFile = (fields) =>
    JSON.stringify({ sessionId: 's', startedAt: 0, nameSince: 9000, nameSource: 'user', ...fields });

  it.each([
    ['--name', true, { name: 'my-flag', nameSince: 1 }],
    ['--name and /clear', true, { name: 'my-flag', nameSince: 1, sessionSince: 9000 }],
    ['/rename', true, { name: 'Login page' }],
    ['/rename with hyphens', true, { name: 'auth-fix' }],
    ['/name', true, { name: 'by-alias' }],
    ['--bg --name', true, { name: 'x', nameSource: 'peer', kind: 'bg', jobId: 'j1' }],
    ['a job that a model named', false, { name: 'x', nameSource: 'peer', kind: 'bg', jobId: 'j2' }],
    ['--bg', false, { name: 'the prompt', nameSource: undefined, kind: 'bg', jobId: 'j1' }],
    ['the folder', false, { name: 'shop-1b', nameSource: 'derived', nameSince: 0 }],
    ['a plan or a title', false, { name: 'Model title', nameSource: 'auto' }],
    ['a bare /rename', false, { name: 'model-written' }],
    ['a bare /rename and --continue', false, { name: 'model-written', nameSince: 59, sessionSince: 9 }],
  ])("in Claude, from %s, is the user's: %s", (_, isUsers, fields) => {
    const { name } = claudeRecord(claudeFile(fields), 's', (file) => FILES[file]);
    expect(name).toBe(isUsers ? fields.name : undefined);
  });

  it("comes with Claude's job and folder, and only for that session", () => {
    const [{ interpret }, text] = [
      sourceOf('claude').recordFile,
      claudeFile({ kind: 'bg', jobId: 'j1', cwd: '/shop' }),
    ];
    expect(interpret(text, 's')).toEqual({ job: 'j1', cwd: '/shop' });
    expect(interpret(text, 'another')).toBeUndefined();
    expect(interpret(text.slice(0, 30), 's')).toBeUndefined();
  });

  it.each([
    ['id: s\nclient_name: github/cli\nname: mine\nuser_named: true\n', { name: 'mine' }],
    ["id: s\r\nname: 'it''s: x #1'\r\nuser_named: true\r\n", { name: "it's: x #1" }],
    ['id: s\nname: the prompt\nuser_named: false\n', {}],
    ['id: s\nname: |-\n  the prompt\n  user_named: true\nuser_named: false\n', {}],
    ['id: another\nname: mine\nuser_named: true\n', undefined],
  ])("is in Copilot's workspace: %j", (text, record) => {
    expect(sourceOf('copilot').recordFile.interpret(text, 's', () => undefined)).toEqual(record);
  });

  it.each([
    [['a prompt'], 'mine'],
    [['/rename mine', '/rename'], 'mine'],
    [['/rename', '/rename other'], undefined],
    [['/session rename'], undefined],
  ])('in Copilot is in doubt only after a bare /rename: %j', (commandHistory, name) => {
    const read = () => JSON.stringify({ commandHistory });
    expect(
      sourceOf('copilot').recordFile.interpret('id: s\nname: mine\nuser_named: true', 's', read).name,
    ).toBe(name);
  });

  it("in Pi is the user's only when it was typed", async () => {
    const { rename, events } = await startPi({ args: ['--name', 'given'], name: 'given' });
    await rename('mine', '/name mine');
    await rename('by a model', 'a prompt');
    expect(events.map(({ name }) => name)).toEqual(['given', 'mine', '']);
  });

  it.each([
    ['at rest', ['agent_start', 'agent_settled']],
    ['in a dialog', ['agent_start', 'ui_prompt_start']],
  ])('changes no state in Pi %s', async (_, heard) => {
    const { hear, rename, events } = await startPi();
    for (const type of heard) await hear(type);
    const before = events.reduce((sessions, event) => reduce(sessions, event, 1000), NO_SESSIONS);
    const [{ state, phase, waits, stop, unread }] = Object.values(before.live);
    const [after] = Object.values(reduce(before, await rename('mine', '/name mine'), 1100).live);
    expect([after.state, after.phase, after.waits, after.stop, after.unread]).toEqual([
      state,
      phase,
      waits,
      stop,
      unread,
    ]);
  });
});

describe('a run with no UI', () => {
  it.each([
    ['sdk-cli', true],
    ['cli', undefined],
    ['claude-vscode', undefined],
  ])("is told by Claude's entrypoint %s", (entrypoint, isHeadless) => {
    const event = hook('claude', { hook_event_name: 'Stop' }, { CLAUDE_CODE_ENTRYPOINT: entrypoint });
    expect(event.isHeadless).toBe(isHeadless);
  });

  it.each([codexEntry('task_complete', {}), codexError('other'), codexEntry('turn_aborted', {})])(
    "stays in the reading of Codex's log after %j",
    (end) => {
      const start = (trigger) => codexEntry('task_started', { turn_attribution: { turn_trigger: trigger } });
      expect(logged('codex', start('exec'), end).isHeadless).toBe(true);
      expect(logged('codex', start('exec'), end, start('user'), end).isHeadless).toBeUndefined();
    },
  );

  it.each([
    ['gemini', '--max-old-space-size=4096 /bin/gemini -m flash -p hello', true],
    ['gemini', '/bin/gemini --prompt-interactive hello', false],
    ['qwen', '--expose-gc /lib/qwen-code/cli.js -y hello', true],
    ['qwen', '--expose-gc /lib/qwen-code/cli.js --resume 1a2b', false],
    ['qwen', '/bin/qwen serve', false],
    ['qwen', '/bin/qwen ', false],
    ['copilot', '--allow-all-tools --prompt=hello', true],
    ['copilot', '-i hello', false],
    ['cursor', '--print hello', true],
  ])('is told by the arguments of %s: %s', (agent, args, isHeadless) => {
    expect(findAgent(agent).isHeadlessCommand(args.split(' '))).toBe(isHeadless);
  });

  it.each([
    ['run hello --title given', { isHeadless: true, name: 'given' }],
    ['run hello --title --auto', { isHeadless: true }],
    ['run -i', {}],
    ['serve', {}],
  ])("is told by OpenCode's arguments: %s", (args, wanted) => {
    expect(describeRun(args.split(' '))).toEqual(wanted);
  });

  it.each([
    ['print', true],
    ['json', true],
    ['rpc', undefined],
    ['tui', undefined],
  ])("is told by Pi's mode %s", async (mode, isHeadless) => {
    expect((await startPi({ mode })).events[0].isHeadless).toBe(isHeadless);
  });
});

it("takes Pi's /new for a cleared session", async () => {
  const { hear } = await startPi();
  expect(await hear('session_start', { reason: 'new' })).toMatchObject({ origin: 'cleared' });
});

it.each([
  ['/tmp/tmux-1000/default,24748,0', '/tmp/tmux-1000/default'],
  ['/tmp/a,b/default,24748,0', '/tmp/a,b/default'],
  ['nonsense', undefined],
  [undefined, undefined],
])("takes tmux's socket from %s", (TMUX, socket) => {
  expect(hook('gemini', { hook_event_name: 'BeforeAgent' }, { TMUX }).tmuxSocket).toBe(socket);
});

it.each([
  ['auth-fix', 'manual', 'auth-fix'],
  ['Fix the sign-in', 'auto', undefined],
  ['My first prompt(1)', 'manual', undefined],
])("Qwen's last title %s, marked as %s, gives the name %s", (customTitle, titleSource, name) => {
  const log = [
    { customTitle: 'earlier', titleSource: 'manual' },
    { customTitle, titleSource },
  ]
    .map((systemPayload) => JSON.stringify({ sessionId: 's', subtype: 'custom_title', systemPayload }))
    .join('\n');
  expect(findAgent('qwen').probes.status.recordFile.interpret(log, 's')).toEqual({ name });
});

it.each([
  ['s', 'custom', { name: 'A title' }],
  ['s', 'generated', {}],
  ['s', undefined, {}],
  ['another', 'custom', undefined],
])("Kimi's title for the session %s, of the kind %s, gives %j", (id, titleKind, record) => {
  const text = JSON.stringify({ id, title: 'A title', titleKind });
  expect(sourceOf('kimi').recordFile.interpret(text, 's')).toEqual(record);
});

it.each([
  [{ client_type: 'kimi_code_cli' }, true],
  [{ client_type: 'kimi_code_cli', session_title: 'Hello' }, false],
  [{}, undefined],
])("Kimi's prompt with %j is headless: %s", (more, isHeadless) => {
  expect(hook('kimi', { hook_event_name: 'UserPromptSubmit', ...more }).isHeadless).toBe(isHeadless);
});
