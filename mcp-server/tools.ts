import type { CallToolResult, Tool } from '@modelcontextprotocol/sdk/types.js';
import * as z from 'zod/mini';
import { errorCode, errorMessage, PetError } from '../pets/base/errors';
import type { Fields } from '../pets/base/json';
import { explainFallback, explainNotShown } from '../pets/ipc/explanations';
import type { Performed } from '../pets/ipc/results';
import { REACTIONS } from '../pets/reactions';
import { MAX_SPEECH_LENGTH, requireSpeech } from '../pets/speech/speech';
import type { HubClient } from './hub-client';

interface PetTool {
  listing: Tool;
  call(client: HubClient, input: unknown): Promise<CallToolResult>;
}

interface Definition<Input> {
  name: string;
  title: string;
  description: string;
  input: z.ZodMiniType<Input>;
  run(client: HubClient, input: Input): Promise<{ text: string; result: Fields }>;
}

/** Input is parsed here rather than by the SDK, so that every failure has a code and none echoes what was sent. */
function defineTool<Input>({ name, title, description, input, run }: Definition<Input>): PetTool {
  const { properties = {}, required } = z.toJSONSchema(input, { io: 'input' });
  return {
    listing: {
      name,
      title,
      description,
      inputSchema: { type: 'object', properties: properties as Record<string, object>, required },
      // They change nothing of the user's, and in plan mode an agent stops to ask about any tool that may.
      annotations: { title, readOnlyHint: true, destructiveHint: false, openWorldHint: false },
    },
    async call(client, raw) {
      try {
        const parsed = input.safeParse(raw ?? {});
        if (!parsed.success)
          throw new PetError('invalid_params', parsed.error.issues.map(({ message }) => message).join(' '));
        const { text, result } = await run(client, parsed.data);
        return { content: [{ type: 'text', text }], structuredContent: result };
      } catch (error) {
        const failure = { ok: false, code: errorCode(error) ?? 'internal_error', error: errorMessage(error) };
        const advice = failure.code === 'unavailable' ? ' Carry on without the pet.' : '';
        return {
          isError: true,
          content: [{ type: 'text', text: `${failure.code}: ${failure.error}${advice}` }],
          structuredContent: failure,
        };
      }
    },
  };
}

const reaction = z.enum(REACTIONS, `"reaction" must be one of: ${REACTIONS.join(', ')}.`);

// Only stated in the schema: the validator counts characters as a reader does, and zod would count code units.
const message = z
  .string('"message" must be a string.')
  .check(z.meta({ minLength: 1, maxLength: MAX_SPEECH_LENGTH }));

function outcome({ reason }: Performed): string {
  return reason ? `Not shown (${reason}), because ${explainNotShown(reason)}. Carry on.` : 'Shown.';
}

async function status(client: HubClient): Promise<{ text: string; result: Fields }> {
  const common = { routingImplemented: true, configuredPetId: client.petId };
  try {
    const { actualTargetPetId, actualTargetPetName, usingDefaultPet, fallbackReason, paused } =
      await client.call('status', {});
    const { leaseId, leaseActive } = (await client.holdLease()) ?? {};
    const fallback = explainFallback(fallbackReason);
    return {
      text: `OpenPets is running. The pet is "${actualTargetPetId}"${fallback ? `, because ${fallback}` : ''}.`,
      result: {
        ok: true,
        appRunning: true,
        ...common,
        usingDefaultPet,
        actualTargetPetId,
        actualTargetPetName,
        fallbackReason,
        paused,
        leaseId,
        leaseActive,
      },
    };
  } catch (error) {
    const unavailableReason = errorMessage(error);
    return {
      text: unavailableReason,
      result: {
        ok: false,
        appRunning: false,
        ...common,
        usingDefaultPet: client.petId === undefined,
        unavailableReason,
        code: errorCode(error),
      },
    };
  }
}

export const TOOLS: PetTool[] = [
  defineTool({
    name: 'openpets_status',
    title: 'OpenPets Status',
    description: 'Checks if the pet can be reached.',
    input: z.object({}),
    run: status,
  }),
  defineTool({
    name: 'openpets_react',
    title: 'OpenPets React',
    description: "Sets the pet's pose.",
    input: z.object({ reaction }),
    async run(client, input) {
      const result = await client.call('pet.react', input);
      return { text: outcome(result), result: { ok: true, reaction: input.reaction, result } };
    },
  }),
  defineTool({
    name: 'openpets_say',
    title: 'OpenPets Say',
    description: "Shows the user's pet saying one plain sentence. No code or secrets.",
    input: z.object({ message, reaction: z.optional(reaction) }),
    async run(client, input) {
      const result = await client.call('pet.say', { ...input, message: requireSpeech(input.message) });
      return { text: outcome(result), result: { ok: true, result } };
    },
  }),
];
