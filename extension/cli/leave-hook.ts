import { setTimeout as sleep } from 'node:timers/promises';
import { inboxFolder, isStillOpen, modifiedAt, remove } from '../../agents/inbox/folder';
import { countDropped, leaveEntry } from '../../agents/inbox/leave';
import {
  MAY_WAIT_FLAG,
  TEST_SESSION_PREFIX,
  TRACE_DEADLINE_MS,
  UNDELIVERED_VARIABLES,
} from '../../agents/launcher/hook-wire';
import { readHook } from '../../agents/payloads/hook-event';
import { type AgentEvent, isAboutTools } from '../../agents/sessions/event';
import { sessionKey } from '../../agents/sessions/session';
import type { AgentProcess, Sessions } from '../../agents/sessions/types';
import { type Machine, thisMachine } from '../../pets/base/machine';
import { agentProcessOf } from '../hub/core/tracing';
import { entryNamesOf, readEntry } from '../hub/inbox/entries';
import { isFollowed, updateFollowing } from '../hub/inbox/following';
import { sweepMarkers } from '../hub/inbox/markers';
import { traceAgent } from '../hub/probes/agent-trace';
import type { ProcessTable } from '../hub/probes/process-table';
import { processTableOf } from '../hub/probes/this-system';
import { readStateFile } from '../hub/state-file';

interface UndeliveredHook {
  args: string[];
  payload: Buffer;
  delivery: string;
  /** The launcher's, when this runs in the background. */
  marker?: string;
  keepsRoutine: boolean;
}

/** Reduces the payload of a hook that no hub took, and leaves the event in the inbox. */
export async function leaveHook({
  args,
  payload,
  delivery,
  marker,
  keepsRoutine,
}: UndeliveredHook): Promise<void> {
  const machine = thisMachine();
  const folder = inboxFolder(machine);
  if (!isStillOpen(folder)) return;
  const at = Math.ceil((marker && modifiedAt(folder, marker)) || Date.now());
  const { event, dropped } = readHook({ args, env: process.env }, payload);
  if (dropped) countDropped(folder, dropped);
  const isWanted = (found: AgentEvent): boolean =>
    keepsRoutine || !isAboutTools(found) || found.verdict === 'failed' || isFollowed(folder, found);
  if (event && !event.session.startsWith(TEST_SESSION_PREFIX) && isWanted(event)) {
    const saved = readStateFile(machine)?.state.sessions;
    const { agent, isHeadless } = await traceOnce(machine, event, saved, args.includes(MAY_WAIT_FLAG));
    leaveEntry(folder, {
      at,
      delivery,
      event: { ...event, isHeadless: event.isHeadless ?? isHeadless },
      process: agent,
    });
    updateFollowing(folder, event, saved);
  }
  if (marker) remove(folder, marker);
  sweepMarkers(folder);
}

interface Traced {
  agent?: AgentProcess;
  isHeadless?: true;
}

/** On Windows this runs on the agent's clock and takes a second or more, so there it is done once for a session. */
async function traceOnce(
  machine: Machine,
  event: AgentEvent,
  saved: Sessions | undefined,
  mayWait: boolean,
): Promise<Traced> {
  if (event.isDetached) return {};
  const processes = processTableOf(machine);
  if (processes.cost !== 'high') return trace(processes, event);
  if (event.pid !== undefined || event.kind === 'session-end') return {};
  const key = sessionKey(event.agent, event.session);
  const folder = inboxFolder(machine);
  const last = entryNamesOf(folder, key).at(-1);
  const earlier = last && event.kind !== 'session-start' ? readEntry(folder, last) : undefined;
  const isKnown = event.kind !== 'session-start' && (earlier ?? saved?.live[key]?.process);
  if (isKnown || !mayWait)
    return { agent: earlier?.process, isHeadless: earlier?.event.isHeadless || undefined };
  return Promise.race([trace(processes, event), sleep(TRACE_DEADLINE_MS, {})]);
}

async function trace(processes: ProcessTable, { agent }: AgentEvent): Promise<Traced> {
  const parent = Number(process.env[UNDELIVERED_VARIABLES.parent]) || process.ppid;
  const { lineage, isHeadless } = await traceAgent(processes, agent, [parent]);
  return { agent: agentProcessOf(agent, lineage), isHeadless: (await isHeadless()) || undefined };
}
