import path from 'node:path';
import { type Fields, fieldsOf, parseJson, textOf } from '../../../pets/base/json';
import type { AgentHooks, HookCall } from '../../agent';
import { FRESH_TURN, promptNotice, turnOfPrompt } from '../../payloads/claude-dialect';
import { describeTool, toolEnded, toolStarted } from '../../payloads/tool-call';
import type { ApprovalSubject, EventBody } from '../../sessions/event';

/** The CLI's names, the names it uses for Claude's hooks, and those of the agent in VS Code. */
const TOOLS = {
  edit: /^(?:edit|create|write|apply_patch|create_file|insert_edit_into_file|(?:multi_)?replace_string_in_file)$/i,
  shell: /^(?:bash|powershell|run_in_terminal)$/i,
};

const NOTICE_SUBJECTS: [string, ApprovalSubject][] = [
  ['Run command:', 'command'],
  ['Edit file:', 'edit'],
];

/** Payloads come in two shapes: camelCase with no event name, and snake_case like Claude's. */
export const copilotHooks: AgentHooks = {
  environment: ['COPILOT_HOME', 'HOME', 'USERPROFILE'],
  alsoRuns: 'claude',
  claims: ({ payload }) => 'timestamp' in payload,
  routine: {
    events: ['preToolUse', 'postToolUse'],
    unless: ['exit_plan_mode', 'completed with exit code [1-9]'],
  },
  sample: (session) => ({ sessionId: session }),
  translate(call) {
    const { payload, env } = call;
    // A subagent has a session id of its own.
    const parent = textOf(payload.parentAgentId ?? payload.parent_agent_id);
    const own = textOf(payload.sessionId ?? payload.session_id);
    const [session, child] = parent ? [parent, own] : [own];
    const body = child ? ofSubagent(bodyOf(call)) : bodyOf(call);
    const userHome = env.HOME ?? env.USERPROFILE;
    const home = env.COPILOT_HOME ?? (userHome && path.join(userHome, '.copilot'));
    const statusPath =
      home && own && !child ? path.join(home, 'session-state', own, 'events.jsonl') : undefined;
    if (!body) return undefined;
    const turn = turnOfPrompt(body, payload);
    return { ...body, session, child, turn, project: textOf(payload.cwd), statusPath };
  },
};

function bodyOf({ payload, event }: HookCall): EventBody | undefined {
  const input = payload.toolArgs ?? payload.tool_input;
  const name = payload.toolName ?? payload.tool_name;
  const tool = describeTool(
    TOOLS,
    name,
    fieldsOf(typeof input === 'string' ? parseJson(input) : input).command,
  );
  const call = textOf(payload.tool_use_id);
  switch (textOf(payload.hook_event_name ?? payload.hookEventName ?? event)?.toLowerCase()) {
    case 'sessionstart':
      // It can follow the first prompt, so even on a resume it must not end a turn.
      return { kind: 'session-start', origin: 'new' };
    case 'userpromptsubmit':
    case 'userpromptsubmitted':
      return FRESH_TURN;
    case 'pretooluse':
      // Its dialog sends no notification.
      return name === 'exit_plan_mode' ? { kind: 'wait-start', reason: 'plan' } : toolStarted(tool, call);
    case 'posttooluse':
      return toolEnded(tool, call, hasSucceeded(fieldsOf(payload.toolResult ?? payload.tool_result)));
    case 'posttoolusefailure':
      return toolEnded(tool, call);
    case 'notification': {
      const notice = promptNotice(payload.notification_type);
      return notice?.reason === 'approval' ? { ...notice, subject: subjectIn(payload.message) } : notice;
    }
    case 'stop':
    case 'agentstop':
      return { kind: 'turn-end', outcome: 'success' };
    case 'sessionend':
      return { kind: 'session-end', outcome: payload.reason === 'error' ? 'error' : undefined };
    default:
      // `permissionRequest` also fires for calls that need no approval.
      return undefined;
  }
}

/** A notice names no tool, but its message begins with Copilot's own words for what is asked. */
function subjectIn(message: unknown): ApprovalSubject | undefined {
  return NOTICE_SUBJECTS.find(([start]) => textOf(message)?.startsWith(start))?.[1];
}

function ofSubagent(body: EventBody | undefined): EventBody | undefined {
  if (body?.kind === 'turn-start' || body?.kind === 'session-start') return { kind: 'child-start' };
  return body?.kind === 'turn-end' || body?.kind === 'session-end' ? { kind: 'child-end' } : body;
}

function hasSucceeded(result: Fields): boolean | undefined {
  const exitCode = /exit code (\d+)>$/.exec(
    textOf(result.textResultForLlm ?? result.text_result_for_llm)?.slice(-100) ?? '',
  )?.[1];
  return exitCode === undefined ? undefined : exitCode === '0';
}
