import { type Fields, fieldsOf, textOf } from '../../../pets/base/json';
import type { AgentHooks } from '../../agent';
import { sessionStart, turnOfPrompt } from '../../payloads/claude-dialect';
import { describeTool, type ToolCall, toolEnded, toolStarted } from '../../payloads/tool-call';
import type { ApprovalSubject, EventBody } from '../../sessions/event';

const TOOLS = { edit: /^(?:replace|write_file)$/, shell: /^run_shell_command$/ };

const SUBJECTS = new Map<unknown, ApprovalSubject>([
  ['exec', 'command'],
  ['sandbox_expansion', 'command'],
  ['edit', 'edit'],
  ['mcp', 'tool'],
  ['info', 'tool'],
]);

export const geminiHooks: AgentHooks = {
  routine: { events: ['BeforeTool', 'AfterTool'], unless: ['Exit Code: ', 'Command was cancelled by user'] },
  sample: (session) => ({ hook_event_name: 'BeforeAgent', session_id: session }),
  translate({ payload }) {
    const body = bodyOf(payload);
    return (
      body && {
        ...body,
        session: textOf(payload.session_id),
        turn: turnOfPrompt(body, payload),
        project: textOf(payload.cwd),
        statusPath: textOf(payload.transcript_path),
      }
    );
  },
};

function bodyOf(payload: Fields): EventBody | undefined {
  const tool = describeTool(TOOLS, payload.tool_name, fieldsOf(payload.tool_input).command);
  switch (payload.hook_event_name) {
    case 'SessionStart':
      return sessionStart(payload.source);
    case 'BeforeAgent':
      return { kind: 'turn-start' };
    case 'BeforeTool':
      return toolStarted(tool);
    case 'Notification':
      return payload.notification_type === 'ToolPermission' ? waitFor(fieldsOf(payload.details)) : undefined;
    case 'AfterTool':
      return afterTool(tool, textOf(fieldsOf(payload.tool_response).llmContent) ?? '');
    case 'AfterAgent':
      // It also follows an API error, which the log confirms.
      return {
        kind: 'turn-end',
        outcome: payload.prompt_response === '[no response text]' ? 'interrupted' : 'success',
      };
    case 'SessionEnd':
      return { kind: 'session-end' };
    default:
      return undefined;
  }
}

function waitFor({ type, command }: Fields): EventBody {
  if (type === 'ask_user') return { kind: 'wait-start', reason: 'question' };
  if (type === 'exit_plan_mode') return { kind: 'wait-start', reason: 'plan' };
  const { activity, commandHash } =
    type === 'exec' && command ? describeTool(TOOLS, 'run_shell_command', command) : {};
  return { kind: 'wait-start', reason: 'approval', activity, commandHash, subject: SUBJECTS.get(type) };
}

/** Gemini frames a command's output with lines of its own, and adds an exit code only when it is not zero. */
function afterTool(tool: ToolCall, report: string): EventBody {
  if (/^(?:<untrusted_context>\n)?Command was cancelled by user/.test(report.slice(0, 100)))
    return { kind: 'turn-end', outcome: 'interrupted' };
  const ending = report.slice(-300);
  if (!/^Process Group PGID: \d+$/m.test(ending) || /^(?:Signal|Background PIDs): /m.test(ending))
    return toolEnded(tool);
  return toolEnded(tool, undefined, !/^Exit Code: [1-9]/m.test(ending));
}
