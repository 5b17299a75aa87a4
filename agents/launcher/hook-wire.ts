/** A hook is one HTTP POST on the hub's hook socket: the payload as the body, everything else in these headers. */
export const HOOK_HEADERS = {
  token: 'x-openpets-token',
  args: 'x-openpets-args',
  /** The process that started the hook. */
  pid: 'x-openpets-pid',
  /** Followed by a variable's name. */
  env: 'x-openpets-env-',
} as const;

/** In the run folder. Its first line is `#` and the socket's path, for the launcher; the rest is for curl. */
export const CURL_CONFIG_NAME = 'hook.curl';

/** The doctor's test event goes the whole way, but makes no row. */
export const TEST_SESSION_PREFIX = 'openpets-doctor-';
