import { inboxFolder, isStillOpen, modifiedAt, remove } from '../../agents/inbox/folder';
import { countDropped, leaveEntry } from '../../agents/inbox/leave';
import { TEST_SESSION_PREFIX, UNDELIVERED_VARIABLES } from '../../agents/launcher/hook-wire';
import { readHook } from '../../agents/payloads/hook-event';
import { type AgentEvent, isAboutTools } from '../../agents/sessions/event';
import type { AgentProcess } from '../../agents/sessions/types';
import { thisMachine } from '../../pets/base/machine';
import { agentProcessOf, isGoBetween } from '../hub/core/tracing';
import { isFollowed, updateFollowing } from '../hub/inbox/following';
import { sweepMarkers } from '../hub/inbox/markers';
import { runsHeadless } from '../hub/probes/headless';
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
    const processes = processTableOf(machine);
    const agent = await traceAgent(processes, event);
    const isHeadless = event.isHeadless ?? ((await runsHeadless(processes, event.agent, agent)) || undefined);
    leaveEntry(folder, { at, delivery, event: { ...event, isHeadless }, process: agent });
    updateFollowing(folder, event, readStateFile(machine)?.state.sessions);
  }
  if (marker) remove(folder, marker);
  sweepMarkers(folder);
}

async function traceAgent(processes: ProcessTable, event: AgentEvent): Promise<AgentProcess | undefined> {
  if (processes.cost === 'high') return undefined;
  const [, parent = process.ppid, above, program = ''] =
    /^(\d+) +(\S*) +(.*)/.exec(process.env[UNDELIVERED_VARIABLES.parent] ?? '') ?? [];
  const isShell = isGoBetween(program.trim().replace(/^.*[(/]|\)$/g, ''));
  return agentProcessOf(event.agent, await processes.lineage(Number(isShell ? above : parent)));
}
