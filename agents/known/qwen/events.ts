import { type Fields, fieldsOf, textOf } from '../../../pets/base/json';
import type { AgentHooks, HookCall, HookEvent } from '../../agent';
import { claudeDialectBody, promptNotice } from '../../payloads/claude-dialect';
import { failureOf } from '../../payloads/failure';
import { timeOf } from '../../payloads/timestamp';
import { describeTool, toolEnded, toolStarted } from '../../payloads/tool-call';
import { percentOf } from '../../sessions/context';
import { type EventBody, isAboutTools, type WaitReason } from '../../sessions/event';

const TOOLS = { edit: /^(?:edit|write_file|notebook_edit)$/, shell: /^run_shell_command$/ };

const DIALOGS = new Map<unknown, WaitReason>([
  ['ask_user_question', 'question'],
  ['exit_plan_mode', 'plan'],
]);

/** Another tool's Stop hook may send it back. In a terminal its rest follows at once if none does, and ends this hold. */
const STOP_HOOKS_MS = 5000;
/** It rests for a moment before a queued prompt. */
const QUEUE_HOLD_MS = 900;

export const qwenHooks: AgentHooks = {
  routine: { events: ['PreToolUse', 'PostToolUse', 'PostToolBatch'] },
  sample: (session) => ({ hook_event_name: 'UserPromptSubmit', session_id: session, prompt: 'Hello' }),
  translate,
};

function translate({ payload }: HookCall): HookEvent | undefined {
  const body = bodyOf(payload);
  if (!body) return undefined;
  const [session, child] = [textOf(payload.session_id), textOf(payload.agent_id)];
  const turn = child ? undefined : turnOf(body, payload);
  // A memory job that outlives /clear goes on under the new session's id.
  if (turn && isAboutTools(body) && !turn.startsWith(`${session}#`)) return undefined;
  return {
    ...body,
    session,
    child,
    turn,
    sentAt: timeOf(payload) || undefined,
    project: textOf(payload.cwd),
    statusPath: textOf(payload.transcript_path),
    contextPercent: percentOf(payload.input_tokens, payload.context_limit),
    isDetached: payload.hook_event_name === 'StopFailure' || undefined,
  };
}

/**
 * Only the start and the end of a turn are sure to name it. Memory jobs use their tools as the user's session, without
 * asking: only the id of the turn that they follow tells them apart.
 */
function turnOf(body: EventBody, { prompt_id, permission_mode }: Fields): string | undefined {
  const mayBeMemoryJob = isAboutTools(body) && permission_mode === 'yolo';
  return mayBeMemoryJob || body.kind === 'turn-start' || body.kind === 'turn-end'
    ? textOf(prompt_id)
    : undefined;
}

/**
 * A request for approval comes before its call starts, and no call starts until all of its batch are answered. So calls
 * go without their ids, and any start ends the waits.
 */
function bodyOf(payload: Fields): EventBody | undefined {
  const tool = describeTool(TOOLS, payload.tool_name, fieldsOf(payload.tool_input).command);
  switch (payload.hook_event_name) {
    case 'UserPromptSubmit':
      // It also comes with the results of tools, and then has no text.
      return textOf(payload.prompt) ? { kind: 'turn-start' } : undefined;
    case 'PermissionRequest': {
      const reason = DIALOGS.get(payload.tool_name);
      return reason ? { kind: 'wait-start', reason, activity: 'working' } : claudeDialectBody(payload, TOOLS);
    }
    case 'Notification':
      // The only sign of Esc and of a denial, and of a question that another tool's hook has it ask.
      return payload.notification_type === 'idle_prompt'
        ? { kind: 'rest', holdMs: QUEUE_HOLD_MS }
        : promptNotice(payload.notification_type);
    case 'PreToolUse':
      return toolStarted(tool);
    case 'PostToolUse':
      return toolEnded(tool, undefined, hasSucceeded(fieldsOf(payload.tool_response).llmContent));
    case 'PostToolUseFailure':
      return toolEnded(tool, undefined, hasSucceeded(payload.error));
    case 'PostToolBatch':
      return { kind: 'tools-done' };
    case 'PreCompact':
      return payload.trigger === 'manual' ? { kind: 'compact-start' } : undefined;
    case 'Stop':
      return {
        kind: 'turn-end',
        outcome: 'success',
        holdMs: STOP_HOOKS_MS,
        children: runningAmong(payload.background_tasks),
      };
    case 'StopFailure':
      return payload.agent_id
        ? { kind: 'child-end' }
        : {
            kind: 'turn-end',
            outcome: 'error',
            // It calls any 403 a billing error, so there the message decides.
            failure: failureOf(
              undefined,
              payload.error_details,
              payload.error !== 'billing_error' && payload.error,
            ),
          };
    default:
      return claudeDialectBody(payload, TOOLS);
  }
}

/** Qwen's own lines follow a command's output. One that was cancelled or left running has no exit code there. */
function hasSucceeded(report: unknown): boolean | undefined {
  const ending = textOf(report)?.slice(-2000) ?? '';
  const exitCode = [...ending.matchAll(/^Exit Code: (\d+)\nSignal: \(none\)$/gm)].at(-1)?.[1];
  return exitCode === undefined ? undefined : exitCode === '0';
}

/** The list has subagents only, and keeps those that have ended. */
function runningAmong(tasks: unknown): string[] {
  return (Array.isArray(tasks) ? tasks.map(fieldsOf) : [])
    .flatMap(({ id, status }) => (status === 'running' ? (textOf(id) ?? []) : []))
    .slice(0, 200);
}
