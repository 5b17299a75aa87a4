import { fieldsOf, isFields, parseJson } from '../../pets/base/json';
import { decodeText } from '../../pets/base/text-encoding';
import { MAX_HOOK_PAYLOAD_BYTES } from '../../pets/ipc/protocol';
import type { DropCause } from '../../pets/ipc/results';
import { AGENTS, DEFAULT_HOOK_AGENT, findAgent } from '../registry';
import type { AgentEvent } from '../sessions/event';
import { eventSchema } from '../sessions/event-schema';
import { flagValue } from './flags';
import { tmuxSocketOf } from './tmux-socket';

export interface HookRequest {
  /** The hook command's arguments. Unknown ones are ignored: a hook never fails. */
  args: string[];
  env: Record<string, string | undefined>;
  payload: unknown;
}

/** What a hook's bytes come to: an event, the cause for dropping it, or neither when it says nothing new. */
export function readHook(
  request: Omit<HookRequest, 'payload'>,
  body: Buffer,
): { event?: AgentEvent; dropped?: DropCause } {
  if (body.length > MAX_HOOK_PAYLOAD_BYTES) return { dropped: 'too-large' };
  const payload = parseJson(decodeText(body));
  if (!isFields(payload)) return { dropped: 'unreadable' };
  try {
    return { event: hookEvent({ ...request, payload }) };
  } catch {
    return { dropped: 'unreadable' };
  }
}

/** Reduces a payload to an event. Nothing else of it is kept. It throws when what is left is not a valid one. */
export function hookEvent({ args, env, payload }: HookRequest): AgentEvent | undefined {
  const call = { payload: fieldsOf(payload), event: flagValue(args, '--event'), env };
  const named = findAgent(flagValue(args, '--agent') ?? DEFAULT_HOOK_AGENT);
  // Cursor, Copilot and Devin also run Claude's hook file, so the payload decides whose call this is.
  const borrowers = AGENTS.filter(({ hooks }) => named && hooks?.alsoRuns === named.id);
  const agent = [named, ...borrowers].find((candidate) => candidate?.hooks?.claims?.(call)) ?? named;
  const translated = agent?.hooks?.translate(call);
  if (!agent || !translated) return undefined;
  const routing =
    agent === named
      ? { pet: flagValue(args, '--pet'), projectLocal: args.includes('--project-local') || undefined }
      : {};
  return eventSchema.parse({ ...translated, ...routing, agent: agent.id, tmuxSocket: tmuxSocketOf(env) });
}
