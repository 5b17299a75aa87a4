import { SECOND } from './clock';
import type { Machine } from './machine';
import { type Command, findProgram, HOMEBREW_FOLDERS, outputOf } from './programs';

export interface TmuxPane {
  /** Absent for the user's default server. */
  socket?: string;
  /** The ids of its session, window and pane, such as `$1:@4.%7`. */
  target: string;
  /** As the user knows it, such as `work:2`. */
  address: string;
}

export interface ListedPane extends TmuxPane {
  pid: number;
  cwd: string;
  /** The process of each client that is attached to its session. */
  clients: number[];
}

function tmuxCommand(machine: Machine, socket: string | undefined, args: string[]): Command | undefined {
  const program = findProgram(machine, 'tmux', HOMEBREW_FOLDERS);
  return program ? [program, '-u', ...(socket ? ['-S', socket] : []), ...args] : undefined;
}

async function ask(
  machine: Machine,
  socket: string | undefined,
  args: string[],
): Promise<string | undefined> {
  const command = tmuxCommand(machine, socket, args);
  // The editor may itself have been started in tmux.
  return (
    command && outputOf({ env: { ...machine.env, TMUX: undefined } }, command, { timeoutMs: 5 * SECOND })
  );
}

/** A pane whose window is in several sessions is listed for each. Empty when no server answers. */
export async function listPanes(machine: Machine, socket: string | undefined): Promise<ListedPane[]> {
  // A session's name cannot hold a colon.
  const pane =
    'pane #{pane_pid} #{session_id}:#{window_id}.#{pane_id} #{session_name}:#{window_index} #{pane_current_path}';
  const client = 'client #{client_pid} #{session_id}';
  const listing =
    (await ask(machine, socket, ['list-panes', '-a', '-F', pane, ';', 'list-clients', '-F', client])) ?? '';
  const clients = [...listing.matchAll(/^client (\d+) (\$\d+)$/gm)];
  return [...listing.matchAll(/^pane (\d+) ((\$\d+):@\d+\.%\d+) ([^:\n]*:\d+) (.*)$/gm)].map(
    ([, pid, target = '', session, address = '', cwd = '']) => ({
      socket,
      target,
      address,
      pid: Number(pid),
      cwd,
      clients: clients.filter((found) => found[2] === session).map((found) => Number(found[1])),
    }),
  );
}

/** Whether it is now the one that its session shows. */
export async function selectPane(machine: Machine, { socket, target }: TmuxPane): Promise<boolean> {
  const args = ['select-window', '-t', target, ';', 'select-pane', '-t', target];
  return (await ask(machine, socket, args)) !== undefined;
}

export function attachCommand(machine: Machine, { socket, target }: TmuxPane): Command | undefined {
  return tmuxCommand(machine, socket, ['attach-session', '-t', target]);
}
