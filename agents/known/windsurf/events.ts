import { type Fields, fieldsOf, textOf } from '../../../pets/base/json';
import type { AgentHooks, HookCall, HookEvent } from '../../agent';
import { claudeDialectBody } from '../../payloads/claude-dialect';
import { describeTool, toolEnded, toolStarted } from '../../payloads/tool-call';
import type { EventBody } from '../../sessions/event';

const TOOLS = { edit: /^(?:edit|write|apply_patch|notebook_edit)$/, shell: /^exec$/ };

/** Two agents share the product: Cascade, with hooks of its own, and Devin, whose hooks are shaped like Claude's. */
export const windsurfHooks: AgentHooks = {
  environment: ['DEVIN_PROJECT_DIR', 'PWD'],
  alsoRuns: 'claude',
  // Devin's payloads carry no mark of their own; unlike Claude's, they name no transcript.
  claims: ({ payload, env }) => Boolean(env.DEVIN_PROJECT_DIR) && !('transcript_path' in payload),
  routine: {
    events: ['PreToolUse', 'PostToolUse', 'post_write_code', 'pre_run_command', 'post_run_command'],
  },
  sample: (session) => ({
    agent_action_name: 'pre_user_prompt',
    trajectory_id: session,
    hook_event_name: 'UserPromptSubmit',
  }),
  translate: (call) => ('agent_action_name' in call.payload ? fromCascade(call) : fromDevin(call)),
};

function fromCascade({ payload, env }: HookCall): HookEvent | undefined {
  const body = cascadeBody(payload);
  // Cascade names no project, but runs its hooks in the workspace's root.
  return (
    body && {
      ...body,
      session: textOf(payload.trajectory_id),
      turn: textOf(payload.execution_id),
      project: textOf(env.PWD),
    }
  );
}

function cascadeBody(payload: Fields): EventBody | undefined {
  const command = describeTool(TOOLS, 'exec', fieldsOf(payload.tool_info).command_line);
  switch (payload.agent_action_name) {
    case 'pre_user_prompt':
      return { kind: 'turn-start' };
    case 'post_write_code':
      return { kind: 'tool-end', activity: 'editing' };
    case 'pre_run_command':
      return toolStarted(command);
    case 'post_run_command':
      return toolEnded(command);
    case 'post_cascade_response':
      return { kind: 'turn-end', outcome: 'success' };
    default:
      return undefined;
  }
}

function fromDevin({ payload, env }: HookCall): HookEvent | undefined {
  const body = claudeDialectBody(payload, TOOLS);
  const project = textOf(env.DEVIN_PROJECT_DIR) ?? textOf(payload.cwd) ?? textOf(env.PWD);
  return (
    body && {
      ...body,
      session: textOf(payload.session_id) ?? project?.slice(-200),
      turn: textOf(payload.prompt_id),
      project,
    }
  );
}
