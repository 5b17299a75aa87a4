import { randomUUID } from 'node:crypto';
import type { Agent } from '../../../agents/agent';
import { AGENTS } from '../../../agents/registry';
import { eventSchema } from '../../../agents/sessions/event-schema';
import { PetError } from '../../../pets/base/errors';
import type { Machine } from '../../../pets/base/machine';
import { VERSION } from '../../../pets/base/version';
import type { Method, ParsedCaller, ParsedParams, Result } from '../../../pets/ipc/methods';
import { PROTOCOL, PROTOCOL_VERSION } from '../../../pets/ipc/protocol';
import type { InstalledPet, Performed } from '../../../pets/ipc/results';
import { requireSpeech, type SafeSpeech } from '../../../pets/speech/speech';
import { type Installed, installFromCatalog, installFromPath } from '../../../pets/store/install';
import { listPets } from '../../../pets/store/store';
import type { LeaseRequest } from '../core/io';
import { findLease, isLive } from '../core/leases';
import { petOfServer } from '../core/pets';
import type { Lease } from '../core/state';
import type { EventReceiver } from '../inbox/inbox';
import type { HubStore } from '../store';
import { appStatus, heldLease, hiddenReason, leaseStatus, petsThatFit } from './answers';

export type MethodHandlers = {
  [M in Exclude<Method, 'window.attach'>]: (params: ParsedParams<M>) => Result<M> | Promise<Result<M>>;
};

/** Each method turns its parameters into inputs of the hub, and the state that follows into an answer. */
export function methodHandlers(machine: Machine, store: HubStore, events: EventReceiver): MethodHandlers {
  const installed = ({ id, displayName, outcome }: Installed): InstalledPet => {
    void store.apply({ type: 'pets-changed' });
    return { ok: true, petId: id, displayName, installed: true, outcome: outcome.kind };
  };
  return {
    hello: () => ({ ok: true, protocol: PROTOCOL, protocolVersion: PROTOCOL_VERSION, appVersion: VERSION }),
    status(params) {
      if (params.leaseId !== undefined) return leaseStatus(store, params.leaseId);
      noteClient(store, params);
      return appStatus(store, { ...params, requestedPetId: petOfCaller(store, params) });
    },
    'pet.react': (params) => perform(store, params),
    'pet.say': (params) => perform(store, params, requireSpeech(params.message)),
    'pets.list': async () => petsThatFit(await listPets(machine)),
    'pets.install': async ({ petId }) => installed(await installFromCatalog(machine, petId)),
    'pets.install-local': async ({ path, kind }) => installed(await installFromPath(machine, path, kind)),
    'pets.refresh'() {
      void store.apply({ type: 'pets-changed' });
      return { ok: true };
    },
    async 'history.clear'() {
      await store.clearHistory();
      return { ok: true };
    },
    'lease.acquire': async (params) => heldLease(store, await hold(store, params)),
    async 'lease.heartbeat'(params) {
      const { id, expiresAt } = await hold(store, params, params.leaseId);
      return { leaseId: id, expiresAt };
    },
    'lease.release'({ leaseId: id }) {
      const released = isLive(findLease(store.state, { id }), Date.now());
      void store.apply({ type: 'release-lease', id });
      return { released };
    },
    'agent.event'({ tag, delivery, ...fields }) {
      const event = eventSchema.safeParse({ ...fields, commandHash: tag }).data;
      if (!event) {
        events.drop('unreadable');
        throw new PetError('invalid_params', 'This is not an agent event.');
      }
      void events.accept({ type: 'event', event }, delivery);
      return { ok: true };
    },
  };
}

function agentOf({ mcpClient = '' }: ParsedCaller): Agent | undefined {
  return AGENTS.find((agent) => agent.mcpClient?.test(mcpClient));
}

function petOfCaller(store: HubStore, caller: ParsedCaller): string | undefined {
  const agent = agentOf(caller);
  return agent ? petOfServer(store.pets.preferences(), agent.id, caller) : caller.requestedPetId;
}

/** For agents without hooks, such as Zed, a call from their MCP server is the only sign that they are connected. */
function noteClient(store: HubStore, caller: ParsedCaller): void {
  const agent = agentOf(caller);
  if (agent) void store.apply({ type: 'heard-from', agent: agent.id });
}

/** A lease remembers its caller, so that a heartbeat lists no processes. */
async function parseCaller(store: HubStore, params: ParsedCaller, leaseId?: string): Promise<LeaseRequest> {
  const { clientPid, cwd, sessionNonce } = params;
  const requestedPetId = params.requestedPetId && petOfCaller(store, params);
  const identity = leaseId ? { id: leaseId } : { id: randomUUID(), nonce: sessionNonce?.slice(0, 128) };
  const request = { ...identity, requestedPetId, clientPid };
  return (
    findLease(store.state, request) ?? {
      ...request,
      caller: { lineage: await store.probes.lineageOfCaller(clientPid), cwd },
    }
  );
}

async function hold(store: HubStore, params: ParsedCaller, leaseId?: string): Promise<Lease> {
  const lease = await parseCaller(store, params, leaseId);
  void store.apply({ type: 'hold-lease', lease });
  const held = findLease(store.state, lease);
  if (!held) throw new PetError('unavailable', 'The editor is closing. Try again.');
  return held;
}

async function perform(
  store: HubStore,
  params: Omit<ParsedParams<'pet.say'>, 'message'>,
  message?: SafeSpeech,
): Promise<Performed> {
  const { leaseId, reaction } = params;
  const request = await parseCaller(store, params, leaseId);
  const lease = leaseId === undefined ? undefined : request;
  const { pet: target, isDefault, fallbackReason } = store.pets.resolve(request.requestedPetId);
  const pet = request.requestedPetId && target.id;
  noteClient(store, params);
  const effects = await store.apply({
    type: 'perform',
    caller: request.caller,
    lease,
    pet,
    agentPet: petOfCaller(store, params),
    reaction,
    message,
  });
  const reason =
    effects.find((effect) => effect.type === 'not-shown')?.reason ??
    (reaction && !message ? hiddenReason(store, reaction) : undefined);
  const { clientPid, cwd, mcpClient } = params;
  if (message && !reason && clientPid && mcpClient) void store.probes.traceSpeech(clientPid, cwd, message);
  return {
    ok: true,
    shown: !reason,
    reason,
    reaction,
    leaseId: isDefault ? undefined : lease?.id,
    fallbackReason: request.requestedPetId && fallbackReason,
  };
}
