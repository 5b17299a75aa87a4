import { HOOK_DEADLINE_MS } from '../../pets/ipc/protocol';

/** A hook is one HTTP POST on the hub's hook socket: the payload as the body, everything else in these headers. */
export const HOOK_HEADERS = {
  token: 'x-openpets-token',
  args: 'x-openpets-args',
  /** The process that started the hook. */
  pid: 'x-openpets-pid',
  /** Its id in the inbox, should it be left there too. */
  delivery: 'x-openpets-delivery',
  /** Followed by a variable's name. */
  env: 'x-openpets-env-',
} as const;

/** In the run folder. Its first line is `#` and the socket's path, for the launcher; the rest is for curl. */
export const CURL_CONFIG_NAME = 'hook.curl';

/** The token lives in this private file, so that it never shows in a command line. */
export function curlConfig(socket: string, token: string): string {
  return [
    `#${socket}`,
    `unix-socket = "${socket.replace(/["\\]/g, '\\$&')}"`,
    'url = "http://localhost/hook"',
    'noproxy = "*"',
    'silent',
    `max-time = ${HOOK_DEADLINE_MS / 1000}`,
    `header = "${HOOK_HEADERS.token}: ${token}"`,
    'header = "Expect:"',
    'request = "POST"',
    'upload-file = "-"',
    '',
  ].join('\n');
}

/** Set by the launcher for a hook that reached no hub: its marker in the inbox, and the process to trace it from. */
export const UNDELIVERED_VARIABLES = { marker: 'OPENPETS_MARKER', parent: 'OPENPETS_PARENT' } as const;

/** The doctor's test event goes the whole way, but makes no row. */
export const TEST_SESSION_PREFIX = 'openpets-doctor-';

/** The programs that may stand between an agent and its hook. */
export const GO_BETWEENS = 'sh bash dash zsh ksh ash fish env timeout openpets cmd pwsh powershell'.split(
  ' ',
);

/** On Windows a hook with this flag stays after its event was taken, while the hub looks up who started it. */
export const MAY_WAIT_FLAG = '--may-wait';
export const TRACE_DEADLINE_MS = 6000;
