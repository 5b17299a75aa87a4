import path from 'node:path';
import { type Fields, fieldsOf, textOf } from '../../../pets/base/json';
import type { AgentHooks, HookCall, HookEvent } from '../../agent';
import { claudeDialectBody, promptNotice } from '../../payloads/claude-dialect';
import { failureOf } from '../../payloads/failure';
import type { EventBody } from '../../sessions/event';
import { TOOLS, toolEventOf } from './tool-events';

/** The lead is idle for about half a second before a teammate's message wakes it. */
const TEAMMATE_HOLD_MS = 900;

export const claudeHooks: AgentHooks = {
  environment: ['CLAUDE_PROJECT_DIR', 'CLAUDE_PID', 'CLAUDE_CODE_SESSION_ID', 'CLAUDE_CODE_ENTRYPOINT'],
  // The variable alone could have been inherited, but not with this session's id in it.
  claims: ({ payload, env }) =>
    env.CLAUDE_CODE_SESSION_ID !== undefined && env.CLAUDE_CODE_SESSION_ID === payload.session_id,
  routine: { events: ['PreToolUse', 'PostToolUse', 'PostToolBatch'] },
  sample: (session) => ({ hook_event_name: 'UserPromptSubmit', session_id: session }),
  translate,
};

function translate({ payload, env }: HookCall): HookEvent | undefined {
  const body = bodyOf(payload);
  const transcript = textOf(payload.transcript_path);
  return (
    body && {
      ...body,
      session: textOf(payload.session_id),
      turn: textOf(payload.prompt_id),
      child: textOf(payload.agent_id),
      project: textOf(env.CLAUDE_PROJECT_DIR) ?? textOf(payload.cwd),
      pid: Number(env.CLAUDE_PID) || undefined,
      // Programs that embed Claude, its editor panel too, have other names here and a UI of their own.
      isHeadless: env.CLAUDE_CODE_ENTRYPOINT === 'sdk-cli' || undefined,
      // The transcript is <config>/projects/<project>/<session>.jsonl, wherever the config folder is.
      statusPath: transcript && path.join(transcript, '..', '..', '..', 'sessions'),
    }
  );
}

function bodyOf(payload: Fields): EventBody | undefined {
  switch (payload.hook_event_name) {
    case 'UserPromptSubmit':
      // That is how it tells itself of the end of a background task.
      return {
        kind: 'turn-start',
        isAutomatic: textOf(payload.prompt)?.startsWith('<task-notification>') || undefined,
      };
    case 'PermissionRequest':
      if (payload.tool_name === 'AskUserQuestion')
        return { kind: 'wait-start', reason: 'question', activity: 'working' };
      if (payload.tool_name === 'ExitPlanMode')
        return { kind: 'wait-start', reason: 'plan', activity: 'working' };
      return claudeDialectBody(payload, TOOLS);
    case 'Notification':
      return promptNotice(payload.notification_type);
    case 'PreCompact':
      return { kind: 'compact-start' };
    case 'Stop':
      return stopOf(payload);
    case 'StopFailure':
      return payload.agent_id
        ? { kind: 'child-end' }
        : { kind: 'turn-end', outcome: 'error', failure: failureOf(undefined, payload.error) };
    case 'Interrupt':
      return payload.agent_id ? { kind: 'tools-done' } : { kind: 'turn-end', outcome: 'interrupted' };
    default:
      return toolEventOf(payload) ?? claudeDialectBody(payload, TOOLS);
  }
}

function stopOf({ background_tasks: tasks, session_crons: wakeUps }: Fields): EventBody {
  // Claude has set itself a time to go on. A cron job is different: it stays through every later turn.
  if (fieldsIn(wakeUps).some(({ loop }) => loop === true))
    return { kind: 'turn-end', outcome: 'interrupted', willGoOn: true };
  const running = fieldsIn(tasks).filter(({ status }) => status === 'running' || status === 'pending');
  // A teammate is listed under another id, and also when idle, so only its own hooks tell whether it works.
  if (running.some(({ type }) => type === 'teammate'))
    return { kind: 'turn-end', outcome: 'success', holdMs: TEAMMATE_HOLD_MS };
  // Background shells do not count: a dev server would hold the turn open for ever.
  const subagents = running.filter(({ type }) => type === 'subagent' || type === 'workflow');
  return {
    kind: 'turn-end',
    outcome: 'success',
    children: subagents.flatMap(({ id }) => textOf(id) ?? []).slice(0, 200),
  };
}

function fieldsIn(list: unknown): Fields[] {
  return Array.isArray(list) ? list.map(fieldsOf) : [];
}
