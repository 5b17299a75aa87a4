import { type Fields, fieldsOf, parseJson, textOf } from '../../../pets/base/json';
import type { AgentHooks } from '../../agent';
import { failureOf } from '../../payloads/failure';
import { describeTool, toolEnded, toolStarted } from '../../payloads/tool-call';
import { type EventBody, isAboutTools, type Outcome } from '../../sessions/event';

const TOOLS = { edit: /^(?:Write|Edit|StrReplace|Delete)$/, shell: /^(?:Shell|Bash)$/ };
/** Cursor starts this session for the chat box of a new window. */
const BLANK_CHAT = 'empty-state-draft';
/** By a stop's status, or the reason for a session's end. Closing a chat or a window is none of them. */
const OUTCOMES = new Map<unknown, Outcome>([
  ['completed', 'success'],
  ['error', 'error'],
  ['aborted', 'interrupted'],
]);

export const cursorHooks: AgentHooks = {
  alsoRuns: 'claude',
  environment: ['CURSOR_PROJECT_DIR'],
  claims: ({ payload }) => 'cursor_version' in payload,
  routine: { events: ['preToolUse', 'postToolUse'], unless: ['exitCode??:[1-9]'] },
  sample: (session) => ({
    hook_event_name: 'beforeSubmitPrompt',
    conversation_id: session,
    cursor_version: '0',
  }),
  translate({ payload, env }) {
    const body = bodyOf(payload);
    const [root] = Array.isArray(payload.workspace_roots) ? payload.workspace_roots : [];
    const session = textOf(payload.conversation_id) ?? textOf(payload.session_id);
    if (!body || session === BLANK_CHAT) return undefined;
    return {
      ...body,
      session,
      // Every headless run of a chat gives the chat's own id, which tells no turn from another.
      turn: payload.generation_id === session ? undefined : textOf(payload.generation_id),
      // A subagent's tools name no parent, and nothing tells of its end.
      needsKnownSession: isAboutTools(body) || undefined,
      project: projectOf(textOf(root), env.CURSOR_PROJECT_DIR),
    };
  },
};

/** On Windows the root is a URI path, such as /c:/work, and Windows PowerShell garbles its accents on the way. */
function projectOf(root: string | undefined, variable: string | undefined): string | undefined {
  return root && /^\/[a-z]:/i.test(root) ? (variable ?? root).replace(/^\//, '') : root;
}

/** Calls that come through Claude's hook file may carry Claude's event names. */
function bodyOf(payload: Fields): EventBody | undefined {
  const tool = describeTool(TOOLS, payload.tool_name, fieldsOf(payload.tool_input).command);
  const call = textOf(payload.tool_use_id);
  switch (textOf(payload.hook_event_name)?.toLowerCase()) {
    case 'sessionstart':
      return { kind: 'session-start', origin: 'new' };
    case 'beforesubmitprompt':
    case 'userpromptsubmit':
      return { kind: 'turn-start' };
    case 'pretooluse':
      return toolStarted(tool, call);
    case 'posttooluse': {
      const { exitCode } = fieldsOf(tool.exitIsVerdict && parseJson(textOf(payload.tool_output) ?? ''));
      return toolEnded(tool, call, typeof exitCode === 'number' ? exitCode === 0 : undefined);
    }
    case 'posttoolusefailure':
      return toolEnded(
        tool,
        call,
        payload.failure_type === 'error' && !payload.is_interrupt ? false : undefined,
      );
    case 'stop':
      return { kind: 'turn-end', outcome: OUTCOMES.get(payload.status) ?? 'interrupted' };
    case 'sessionend':
      return {
        kind: 'session-end',
        outcome: OUTCOMES.get(payload.reason),
        failure: payload.reason === 'error' ? failureOf(undefined, payload.error_message) : undefined,
        runMs: typeof payload.duration_ms === 'number' ? payload.duration_ms : undefined,
      };
    default:
      return undefined;
  }
}
