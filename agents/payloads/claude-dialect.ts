import { type Fields, fieldsOf, textOf } from '../../pets/base/json';
import type { EventBody } from '../sessions/event';
import { timeOf } from './timestamp';
import { describeTool, subjectOf, type ToolNames, toolEnded, toolStarted } from './tool-call';

/** Claude's hook vocabulary, which Codex and Devin share. It claims no test verdict, since they give none in the same way. */
export function claudeDialectBody(payload: Fields, tools: ToolNames): EventBody | undefined {
  const tool = describeTool(tools, payload.tool_name, fieldsOf(payload.tool_input).command);
  const call = textOf(payload.tool_use_id);
  switch (payload.hook_event_name) {
    case 'SessionStart':
      return sessionStart(payload.source);
    case 'UserPromptSubmit':
      return { kind: 'turn-start' };
    case 'PreToolUse':
      return toolStarted(tool, call);
    case 'PostToolUse':
      return toolEnded(tool, call);
    case 'PermissionRequest':
      return {
        kind: 'wait-start',
        reason: 'approval',
        activity: tool.activity,
        commandHash: tool.commandHash,
        // Our own tools have no activity.
        subject: tool.activity ? undefined : subjectOf(tools, payload.tool_name),
      };
    case 'SubagentStart':
      return { kind: 'child-start' };
    case 'SubagentStop':
      return { kind: 'child-end' };
    case 'Stop':
      return { kind: 'turn-end', outcome: 'success' };
    case 'Interrupt':
      return { kind: 'turn-end', outcome: 'interrupted' };
    case 'SessionEnd':
      return { kind: 'session-end' };
    default:
      return undefined;
  }
}

/** Codex and Copilot do not list their subagents: one that died unheard must not hold back every later turn. */
export const FRESH_TURN: EventBody = { kind: 'turn-start', children: [] };

/** Gemini and Copilot give turns no id: the prompt's time stands in, so that a late double is no new turn. */
export function turnOfPrompt({ kind }: EventBody, payload: Fields): string | undefined {
  const time = timeOf(payload);
  return kind === 'turn-start' && time ? String(time) : undefined;
}

/** Of all notifications, only these mean that the user is needed. The reminder after a finished turn does not. */
export function promptNotice(type: unknown): EventBody | undefined {
  if (type === 'permission_prompt') return { kind: 'wait-start', reason: 'approval' };
  return type === 'elicitation_dialog' || type === 'elicitation_url_dialog' || type === 'agent_needs_input'
    ? { kind: 'wait-start', reason: 'question' }
    : undefined;
}

export function sessionStart(source: unknown): EventBody {
  if (source === 'compact') return { kind: 'compact-end' };
  return {
    kind: 'session-start',
    origin: source === 'resume' ? 'resumed' : source === 'clear' ? 'cleared' : 'new',
  };
}
