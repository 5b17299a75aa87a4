import { isAbsolute } from 'node:path';
import * as z from 'zod/mini';
import { orAbsent } from '../base/schemas';
import { DEFAULT_PET_ALIAS, isPetId, petIdRule } from '../pet';
import { REACTIONS } from '../reactions';
import type { AppStatus, HeldLease, Hello, InstalledPet, LeaseStatus, Performed, PetList } from './results';

/** Every method of the socket. The hub parses parameters with this table; clients import only its types. */

const textThat = (isValid: (text: string) => boolean, message: () => string): z.ZodMiniType<string, string> =>
  z.custom<string>((value) => typeof value === 'string' && isValid(value), { error: message });

const leaseId = textThat(
  (id) => /^[^\r\n]{1,120}$/.test(id) && !id.includes('\0'),
  () => '"leaseId" must be the id that lease.acquire returned.',
);

const reaction = z.enum(REACTIONS, `"reaction" must be one of: ${REACTIONS.join(', ')}.`);

const requestedPetId = textThat(
  (id) => Buffer.byteLength(id.trim()) <= 128 && !/[\p{Cc}/\\]/u.test(id.trim()),
  () => '"requestedPetId" must be a pet id. "openpets pets" lists them.',
);

const hint = orAbsent(z.string().check(z.minLength(1)));

/** Who is calling. Apart from the pet, what is malformed is ignored, as the desktop app does. */
const caller = z.object({
  requestedPetId: z.pipe(
    z.nullish(requestedPetId),
    z.transform((id) => id?.trim() || undefined),
  ),
  clientPid: orAbsent(z.int().check(z.positive())),
  cwd: hint,
  sessionNonce: hint,
  /** The name that an agent gave its MCP server. */
  mcpClient: hint,
});

const nothing = z.object({});

export const METHODS = {
  hello: { params: nothing, result: z.custom<Hello>() },
  status: {
    params: z.extend(caller, {
      leaseId: z.optional(leaseId),
      details: orAbsent(z.boolean()),
    }),
    result: z.custom<AppStatus | LeaseStatus>(),
  },
  'pet.react': {
    params: z.extend(caller, { reaction, leaseId: z.optional(leaseId) }),
    result: z.custom<Performed>(),
  },
  'pet.say': {
    params: z.extend(caller, {
      message: z.string('"message" must be a string.'),
      reaction: z.optional(reaction),
      leaseId: z.optional(leaseId),
    }),
    result: z.custom<Performed>(),
  },
  'pets.list': { params: nothing, result: z.custom<PetList>() },
  'pets.install': {
    params: z.object({
      petId: textThat(
        (id) => isPetId(id) && id !== DEFAULT_PET_ALIAS,
        () => `"petId" is not valid. ${petIdRule()}`,
      ),
    }),
    result: z.custom<InstalledPet>(),
  },
  'pets.install-local': {
    params: z.object({
      path: textThat(
        (path) => isAbsolute(path) && Buffer.byteLength(path) <= 2048,
        () => '"path" must be an absolute path.',
      ),
      kind: z.enum(['zip', 'folder'], '"kind" must be "zip" or "folder".'),
    }),
    result: z.custom<InstalledPet>(),
  },
  'pets.refresh': { params: nothing, result: z.custom<{ ok: true }>() },
  'history.clear': { params: nothing, result: z.custom<{ ok: true }>() },
  'lease.acquire': { params: caller, result: z.custom<HeldLease>() },
  'lease.heartbeat': {
    params: z.extend(caller, { leaseId }),
    result: z.custom<{ leaseId: string; expiresAt: number }>(),
  },
  'lease.release': { params: z.object({ leaseId }), result: z.custom<{ released: boolean }>() },
  // The hub checks the rest, since this folder knows no agents. `tag` is the event's `commandHash`;
  // `delivery` is its id in the inbox, should it be left there too.
  'agent.event': {
    params: z.looseObject({ tag: z.optional(z.unknown()), delivery: hint }),
    result: z.custom<{ ok: true }>(),
  },
  // The connection stays open. A window that names no version speaks the first.
  'window.attach': { params: z.object({ linkVersion: z.catch(z.number(), 1) }), result: z.custom<object>() },
};

export type Method = keyof typeof METHODS;
export type Params<M extends Method> = z.input<(typeof METHODS)[M]['params']>;
export type ParsedParams<M extends Method> = z.output<(typeof METHODS)[M]['params']>;
export type Result<M extends Method> = z.output<(typeof METHODS)[M]['result']>;
export type CallerParams = z.input<typeof caller>;
export type ParsedCaller = z.output<typeof caller>;
