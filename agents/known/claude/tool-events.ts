import { type Fields, fieldsOf, textOf } from '../../../pets/base/json';
import { describeTool, toolEnded, toolStarted } from '../../payloads/tool-call';
import type { EventBody } from '../../sessions/event';

export const TOOLS = { edit: /^(?:Edit|Write|MultiEdit|NotebookEdit)$/, shell: /^(?:Bash|PowerShell)$/ };

/** The hooks that run for every tool call. With the mod, it hears these in their place. */
export const TOOL_EVENTS = ['PreToolUse', 'PostToolUse', 'PostToolUseFailure', 'PostToolBatch'];

/** For the hub and the mod, which has no Node. */
export function toolEventOf(payload: Fields): EventBody | undefined {
  const input = fieldsOf(payload.tool_input);
  const [tool, call] = [describeTool(TOOLS, payload.tool_name, input.command), textOf(payload.tool_use_id)];
  switch (payload.hook_event_name) {
    case 'PreToolUse':
      return toolStarted(tool, call);
    case 'PostToolUse': {
      const isStillRunning =
        input.run_in_background === true || fieldsOf(payload.tool_response).backgroundTaskId !== undefined;
      return toolEnded(tool, call, isStillRunning ? undefined : true);
    }
    case 'PostToolUseFailure':
      return toolEnded(tool, call, payload.is_interrupt === true ? undefined : false);
    case 'PostToolBatch':
      return { kind: 'tools-done' };
    default:
      return undefined;
  }
}
