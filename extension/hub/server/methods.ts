import { isAbsolute } from 'node:path';
import { AGENTS } from '../../../agents/registry';
import { eventSchema } from '../../../agents/sessions/schema';
import { type Fields, textOf } from '../../../pets/base/json';
import type { Machine } from '../../../pets/base/machine';
import { VERSION } from '../../../pets/base/version';
import { MAX_MESSAGE_BYTES, type Method, PROTOCOL, PROTOCOL_VERSION } from '../../../pets/ipc/protocol';
import { isPetId, type Pet, petIdRule } from '../../../pets/pet';
import type { Reaction } from '../../../pets/reactions';
import { requireSpeech, type SafeSpeech } from '../../../pets/speech/speech';
import { installFromCatalog, installFromPath } from '../../../pets/store/install';
import { listPets } from '../../../pets/store/store';
import type { Board } from '../board';
import { type Audience, withReaction, withSpeech } from '../core/cues';
import {
  acquireLease,
  findLease,
  isLive,
  leaseFields,
  releaseLease,
  renewLease,
  targetFields,
} from '../core/leases';
import { placeCaller, sessionOfCaller } from '../core/placement';
import type { Lease } from '../core/state';
import { appStatus, sessionStatuses } from '../core/status';
import { invalidParams, leaseIdParam, parseCaller, reactionParam, requestedPetParam } from './params';

export type Methods = Record<Exclude<Method, 'window.attach'>, (params: Fields) => Fields | Promise<Fields>>;

/** Room for the envelope around a result. */
const ENVELOPE_BYTES = 1024;

export function ipcMethods(machine: Machine, board: Board): Methods {
  const installed = ({ id, displayName }: Pet): Fields => {
    board.petsChanged();
    return { ok: true, petId: id, displayName, installed: true };
  };
  return {
    hello: () => ({ ok: true, protocol: PROTOCOL, protocolVersion: PROTOCOL_VERSION, appVersion: VERSION }),
    status: (params) => status(board, params),
    'pets.list': () => petsThatFit(machine),
    'pets.install': async ({ petId }) => {
      if (!isPetId(petId) || petId === 'builtin') throw invalidParams(`"petId" is not valid. ${petIdRule()}`);
      return installed(await installFromCatalog(machine, petId));
    },
    'pets.install-local': async ({ path, kind }) => {
      if (
        typeof path !== 'string' ||
        !isAbsolute(path) ||
        Buffer.byteLength(path) > 2048 ||
        (kind !== 'zip' && kind !== 'folder')
      ) {
        throw invalidParams('"path" must be an absolute path, and "kind" must be "zip" or "folder".');
      }
      return installed(await installFromPath(machine, path, kind));
    },
    'pets.refresh': () => {
      board.petsChanged();
      return { ok: true };
    },
    'lease.acquire': async (params) => {
      return leaseFields(board, acquireLease(board, await parseCaller(params)));
    },
    'lease.heartbeat': async (params) => {
      const { id, expiresAt } = renewLease(board, await leaseOrNew(board, params));
      return { leaseId: id, expiresAt };
    },
    'lease.release': (params) => ({ released: releaseLease(board, leaseIdParam(params)) }),
    'pet.react': (params) => perform(board, params, reactionParam(params)),
    'pet.say': (params) => {
      if (typeof params.message !== 'string') throw invalidParams('"message" must be a string.');
      return perform(
        board,
        params,
        params.reaction === undefined ? undefined : reactionParam(params),
        requireSpeech(params.message),
      );
    },
    'agent.event': async (params) => {
      const event = eventSchema.safeParse(params).data;
      if (!event) throw invalidParams('This is not an agent event.');
      void board.accept(event);
      return { ok: true };
    },
  };
}

function status(board: Board, params: Fields): Fields {
  if (params.leaseId !== undefined) {
    const leaseId = leaseIdParam(params);
    const lease = findLease(board, leaseId);
    return isLive(lease)
      ? { ok: true, appRunning: true, ...leaseFields(board, lease) }
      : { ok: false, appRunning: true, leaseId, leaseActive: false, staleReason: 'unknown_lease' };
  }
  noteClient(board, params);
  const requestedPetId = requestedPetParam(params);
  // Upstream's clients ask for neither, and could not take a long list.
  const target =
    params.clientPid === undefined ? {} : targetFields(board.pets.resolve(requestedPetId), requestedPetId);
  const details =
    params.details === true
      ? { sessions: sessionStatuses(board), lastEvents: board.state.lastEvents, lastProbe: board.lastProbe }
      : {};
  return { ...appStatus(board), ...target, ...details };
}

/** For agents without hooks, a call from their MCP server is the only sign that they are connected. */
function noteClient(board: Board, { mcpClient }: Fields): void {
  const agent = AGENTS.find((candidate) => candidate.mcpClient?.test(textOf(mcpClient) ?? ''));
  if (agent) board.heardFrom(agent.id);
}

async function leaseOrNew(board: Board, params: Fields): Promise<Omit<Lease, 'expiresAt'>> {
  const id = leaseIdParam(params);
  return findLease(board, id) ?? { id, ...(await parseCaller(params)) };
}

async function perform(
  board: Board,
  params: Fields,
  reaction?: Reaction,
  message?: SafeSpeech,
): Promise<Fields> {
  const lease = params.leaseId === undefined ? undefined : await leaseOrNew(board, params);
  if (lease && !isLive(findLease(board, lease.id))) renewLease(board, lease);
  const { caller, requestedPetId } = lease ?? (await parseCaller(params));
  noteClient(board, params);

  const { reports } = board.windows;
  const target = board.pets.resolve(requestedPetId);
  const session = sessionOfCaller(caller, board.state.sessions.live, reports);
  const windowId = (session === undefined ? placeCaller(caller, reports) : board.places()[session])?.window;
  const window = reports.find(({ id }) => id === windowId);
  const pet = target.isDefault ? undefined : target.pet.id;
  const audience: Audience = session === undefined ? { window: windowId, pet } : { session, pet };

  if (!window?.paused) {
    const cues = reaction ? withReaction(board.state.cues, audience, reaction, Date.now()) : board.state.cues;
    board.update({ cues: message ? withSpeech(cues, audience, message, Date.now()) : cues });
  }
  const reason = window?.paused
    ? 'paused'
    : message && window?.speech === false
      ? 'speech_disabled'
      : undefined;
  const fallbackReason = requestedPetId === undefined ? undefined : target.fallbackReason;
  return { ok: true, shown: !reason, reason, reaction, leaseId: pet && lease?.id, fallbackReason };
}

/** Upstream's client refuses a longer answer, and most of a list is better than an error. */
async function petsThatFit(machine: Machine): Promise<Fields> {
  const list = await listPets(machine);
  let bytes = ENVELOPE_BYTES;
  const pets = list.pets.filter((pet) => {
    bytes += Buffer.byteLength(JSON.stringify(pet)) + 1;
    return bytes < MAX_MESSAGE_BYTES || pet.id === list.defaultPetId;
  });
  return { ...list, pets, truncated: pets.length < list.pets.length || undefined };
}
