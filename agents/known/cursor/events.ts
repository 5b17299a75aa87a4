import { type Fields, fieldsOf, parseJson, textOf } from '../../../pets/base/json';
import type { AgentHooks } from '../../agent';
import { failureOf } from '../../payloads/failure';
import { describeTool, toolEnded } from '../../payloads/tool-call';
import type { EventBody } from '../../sessions/event';

const TOOLS = { edit: /^(?:Write|Edit|StrReplace|Delete)$/, shell: /^(?:Shell|Bash)$/ };

export const cursorHooks: AgentHooks = {
  alsoRuns: 'claude',
  claims: ({ payload }) => 'cursor_version' in payload,
  routine: { events: ['postToolUse'], unless: ['exitCode??:[1-9]'] },
  sample: (session) => ({
    hook_event_name: 'beforeSubmitPrompt',
    conversation_id: session,
    cursor_version: '0',
  }),
  translate({ payload }) {
    const body = bodyOf(payload);
    const [root] = Array.isArray(payload.workspace_roots) ? payload.workspace_roots : [];
    return (
      body && {
        ...body,
        session: textOf(payload.conversation_id) ?? textOf(payload.session_id),
        turn: textOf(payload.generation_id),
        // On Windows the root is a URI path, such as /c:/work.
        project: textOf(root)?.replace(/^\/(?=[A-Za-z]:)/, ''),
      }
    );
  },
};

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
      return {
        kind: 'turn-end',
        outcome:
          payload.status === 'completed' ? 'success' : payload.status === 'error' ? 'error' : 'interrupted',
      };
    case 'sessionend':
      return payload.reason === 'error'
        ? { kind: 'session-end', outcome: 'error', failure: failureOf(undefined, payload.error_message) }
        : { kind: 'session-end' };
    default:
      return undefined;
  }
}
