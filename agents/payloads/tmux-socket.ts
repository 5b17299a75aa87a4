/** The `TMUX` variable is `<socket>,<pid>,<session>`, and the socket's path may have commas of its own. */
export function tmuxSocketOf(env: Record<string, string | undefined>): string | undefined {
  return /^(.+),[^,]*,[^,]*$/.exec(env.TMUX ?? '')?.[1];
}
