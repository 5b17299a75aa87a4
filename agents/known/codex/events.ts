import { type Fields, textOf } from '../../../pets/base/json';
import type { AgentHooks } from '../../agent';
import { claudeDialectBody, FRESH_TURN } from '../../payloads/claude-dialect';
import type { EventBody } from '../../sessions/event';

const TOOLS = { edit: /^apply_patch$/, shell: /^Bash$/ };

/** A failing command looks just like a passing one, so no test verdict is claimed. */
export const codexHooks: AgentHooks = {
  routine: { events: ['PreToolUse', 'PostToolUse'], unless: ['request_user_input'] },
  sample: (session) => ({ hook_event_name: 'UserPromptSubmit', session_id: session }),
  translate({ payload }) {
    if (isMemoryJob(payload)) return undefined;
    const body = bodyOf(payload);
    const child = textOf(payload.agent_id);
    // A subagent's own prompts, ends, turn ids and log are not its parent's.
    if (child && !/^(?:tool|wait|child)-/.test(body?.kind ?? '')) return undefined;
    const own = child
      ? { child }
      : { turn: textOf(payload.turn_id), statusPath: textOf(payload.transcript_path) };
    return body && { ...body, ...own, session: textOf(payload.session_id), project: textOf(payload.cwd) };
  },
};

/** It never says that it is over. `codex exec --ephemeral` has no log either, but runs in the project. */
function isMemoryJob({ transcript_path: log, cwd }: Fields): boolean {
  return log === null && /[\\/]memories(?:_v\d+)?$/.test(textOf(cwd) ?? '');
}

function bodyOf(payload: Fields): EventBody | undefined {
  const { hook_event_name: name, tool_name: tool } = payload;
  if (name === 'PreToolUse' && tool === 'request_user_input')
    return { kind: 'wait-start', reason: 'question' };
  // This one returns at once, and its question stays open while the work goes on.
  if (tool === 'request_user_input_async')
    return name === 'PreToolUse'
      ? { kind: 'wait-start', reason: 'question', call: textOf(payload.tool_use_id) }
      : undefined;
  return name === 'UserPromptSubmit' ? FRESH_TURN : claudeDialectBody(payload, TOOLS);
}
