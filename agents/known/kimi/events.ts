import path from 'node:path';
import { type Fields, fieldsOf, textOf } from '../../../pets/base/json';
import type { AgentHooks, HookCall, HookEvent } from '../../agent';
import { claudeDialectBody, FRESH_TURN } from '../../payloads/claude-dialect';
import { failureOf } from '../../payloads/failure';
import { describeTool, toolEnded, toolStarted } from '../../payloads/tool-call';
import type { EventBody } from '../../sessions/event';
import { FOLDER_NAME, sessionLog } from './files';

const TOOLS = { edit: /^(?:Edit|Write)$/, shell: /^Bash$/ };
const QUESTION_TOOL = 'AskUserQuestion';
export const PLAN_TOOL = 'ExitPlanMode';

/** Subagents send the same events under the session's id, and only a request for approval says whose it is. */
export const kimiHooks: AgentHooks = {
  environment: ['KIMI_CODE_HOME', 'HOME', 'USERPROFILE'],
  routine: { events: ['PreToolUse', 'PostToolUse'], unless: [`"tool_name":"${QUESTION_TOOL}"`] },
  sample: (session) => ({ hook_event_name: 'UserPromptSubmit', session_id: session }),
  translate(call) {
    const { payload } = call;
    const body = bodyOf(payload);
    return (
      body && {
        ...body,
        ...logOf(call),
        session: textOf(payload.session_id),
        project: textOf(payload.cwd),
        isHeadless: body.kind === 'turn-start' ? isHeadless(payload) : undefined,
      }
    );
  },
};

/** Only a session's start names its folder. Other events name that of the process, which differs in a server. */
function logOf({ payload, env }: HookCall): Pick<HookEvent, 'statusPath' | 'likelyStatusPath'> {
  const userHome = process.platform === 'win32' ? env.USERPROFILE : env.HOME;
  const home = env.KIMI_CODE_HOME || (userHome && path.join(userHome, FOLDER_NAME));
  const [folder, session = ''] = [textOf(payload.cwd), textOf(payload.session_id)];
  const log = home && folder && /^[\w-]+$/.test(session) ? sessionLog(home, folder, session) : undefined;
  return payload.hook_event_name === 'SessionStart' ? { statusPath: log } : { likelyStatusPath: log };
}

/**
 * Kimi writes its name over its arguments. But every UI gives a session a title before its first prompt is sent.
 * Versions that name no client tell of no titles.
 */
function isHeadless({ client_type: client, session_title: title }: Fields): boolean | undefined {
  return client === 'kimi_code_cli' ? title === undefined : undefined;
}

function bodyOf(payload: Fields): (EventBody & Pick<HookEvent, 'child'>) | undefined {
  switch (payload.hook_event_name) {
    case 'UserPromptSubmit':
      return payload.is_steer === true ? undefined : FRESH_TURN;
    case 'PreToolUse':
    case 'PostToolUse':
    case 'PostToolUseFailure':
      return toolEventOf(payload);
    case 'PermissionRequest':
      return payload.tool_name === PLAN_TOOL
        ? { kind: 'wait-start', reason: 'plan', ...requestOf(payload) }
        : { kind: 'wait-start', ...claudeDialectBody(payload, TOOLS), ...requestOf(payload) };
    case 'PermissionResult':
      return { kind: 'wait-end', ...requestOf(payload) };
    case 'Stop':
      return { kind: 'turn-end', outcome: 'success', children: [] };
    case 'StopFailure':
      return { kind: 'turn-end', outcome: 'error', failure: failureOf(undefined, payload.error_message) };
    case 'SessionStart':
    case 'Interrupt':
    case 'SessionEnd':
      return claudeDialectBody(payload, TOOLS);
    default:
      return undefined;
  }
}

/** Not under its call's id: another subagent's next tool would look like the end of that call. */
function requestOf(payload: Fields): Pick<HookEvent, 'call' | 'child'> {
  const { id, agent_id: asker, turn_id: turn, tool_call_id: call } = payload;
  return {
    call: textOf(id) ?? `request ${Number(turn)} ${textOf(call)}`,
    child: asker === 'main' ? undefined : textOf(asker),
  };
}

function toolEventOf(payload: Fields): EventBody | undefined {
  const { hook_event_name: name, tool_name: toolName } = payload;
  const [input, call] = [fieldsOf(payload.tool_input), textOf(payload.tool_call_id)];
  if (toolName === QUESTION_TOOL) {
    if (name === 'PreToolUse') return { kind: 'wait-start', reason: 'question', call };
    // This one returns at once, and only the log tells of its answer.
    return name === 'PostToolUse' && input.background === true ? undefined : { kind: 'wait-end', call };
  }
  const tool = describeTool(TOOLS, toolName, input.command);
  return name === 'PreToolUse' ? toolStarted(tool, call) : toolEnded(tool, call, hasSucceeded(payload));
}

/** A command that is refused fails too, and one that is moved to the background succeeds at once. */
function hasSucceeded({ hook_event_name: name, tool_output: output, error }: Fields): boolean | undefined {
  if (name === 'PostToolUse') return /^task_id: /m.test(textOf(output) ?? '') ? undefined : true;
  return textOf(fieldsOf(error).message)?.includes('Command failed with exit code') ? false : undefined;
}
