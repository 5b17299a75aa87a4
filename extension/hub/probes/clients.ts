import { programName } from '../../../agents/payloads/program-names';
import { findAgent } from '../../../agents/registry';
import type { Machine } from '../../../pets/base/machine';
import { isSamePath } from '../../../pets/base/paths';
import { type ListedPane, listPanes, type TmuxPane } from '../../../pets/base/tmux';
import type { Clients, ClientsRequest } from '../core/io';
import { lineagePids, type ProcessTable } from './process-table';

const paneOf = ({ socket, target, address }: ListedPane): TmuxPane => ({ socket, target, address });

/** Finds what shows a session that has no terminal of its own: tmux's clients, `claude attach`, or one inside the other. */
export async function findClients(
  machine: Machine,
  processes: ProcessTable,
  request: ClientsRequest,
): Promise<Clients> {
  const lineageOf = (pid: number): Promise<number[]> => lineagePids(processes, pid);
  const { process, jobNames, project, sockets, takenPanes } = request;
  const isGuess = !jobNames && process?.shared === true;
  const [lineages, allPanes] = await Promise.all([
    jobNames || isGuess
      ? findPrograms(processes, request).then((pids) => Promise.all(pids.map(lineageOf)))
      : [process?.lineage ?? []],
    Promise.all(sockets.map((socket) => listPanes(machine, socket))),
  ]);
  const panes = allPanes
    .flat()
    .filter(({ pid }) => !takenPanes.includes(pid))
    .filter(
      ({ pid, cwd }) =>
        lineages.some((lineage) => lineage.includes(pid)) && (!isGuess || isSamePath(cwd, project)),
    );
  // A daemon's session is only known to be in some pane that runs its agent in its folder.
  if (isGuess && new Set(panes.map(({ pid }) => pid)).size > 1) return { attached: [] };
  const inTmux = await Promise.all(
    panes.flatMap((pane) =>
      pane.clients.map(async (pid) => ({ lineage: await lineageOf(pid), pane: paneOf(pane) })),
    ),
  );
  const direct = jobNames ? lineages.map((lineage) => ({ lineage })) : [];
  return { attached: [...inTmux, ...direct], pane: panes[0] && paneOf(panes[0]) };
}

/** The program may come after its interpreter. A common name there is likelier a subcommand, as in `consul agent`. */
export function isCommandLineOf(agent: string, text: string): boolean {
  const { command, commonCommand } = findAgent(agent) ?? {};
  return text
    .split(' ', 2)
    .map(programName)
    .some((name, index) => name === command || (index === 0 && name === commonCommand));
}

/** The processes that are attached to the job, or else those that run the agent's program. */
async function findPrograms(processes: ProcessTable, { agent, jobNames }: ClientsRequest): Promise<number[]> {
  const { background } = findAgent(agent) ?? {};
  const isClient = (text: string): boolean =>
    jobNames ? jobNames.includes(background?.attachedTo(text) ?? '') : isCommandLineOf(agent, text);
  return (await processes.commandLines()).filter(({ text }) => isClient(text)).map(({ pid }) => pid);
}
