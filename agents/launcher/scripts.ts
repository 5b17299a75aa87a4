import { HOOK_DEADLINE_MS } from '../../pets/ipc/protocol';
import { MACHINE_NAME_FILES } from '../../pets/machine';
import { HOOK_ENVIRONMENT } from '../registry';
import { CURL_CONFIG_NAME, HOOK_HEADERS } from './hook-wire';

const NO_RUNTIME = 'openpets: no JavaScript runtime was found. Open the editor once, or put node on PATH.';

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

/** Up to curl it uses only shell built-ins, so a hook with the editor closed starts no other process. */
export function posixLauncher(): string {
  const envHeaders = HOOK_ENVIRONMENT.map(
    (name) => `-H "${HOOK_HEADERS.env}${name}: $${name}" \\\n      `,
  ).join('');
  return `#!/bin/sh
# Written by OpenPets for VS Code and Cursor, which replaces it at each update.
self=$0
[ -h "$self" ] && self=$(readlink -f "$self")
case $self in */*) home=\${self%/*}/.. ;; *) home=.. ;; esac

if [ "$1" = hook ] && [ "$2" != --help ]; then
  exec >/dev/null 2>&1
  machine=
  for file in ${MACHINE_NAME_FILES.join(' ')}; do
    read -r machine <"$file"
    [ -n "$machine" ] && break
  done
  config=$home/run/\${machine:-local}/${CURL_CONFIG_NAME}
  read -r socket <"$config" && [ -S "\${socket#?}" ] && [ -O "\${socket#?}" ] || exit 0
  # Nothing here uses TLS or a locale, and setting them up takes a tenth of a hook's time.
  export OPENSSL_CONF=/dev/null GNUTLS_NO_IMPLICIT_INIT=1 LC_ALL=C
  if command -v curl; then
    curl -q -K "$config" -H "${HOOK_HEADERS.args}: $*" \\
      ${envHeaders}-H "${HOOK_HEADERS.pid}: $PPID"
    exit 0
  fi
  script=relay.js failure=0
else
  script=cli.js failure=1
fi

read -r build <"$home/lib/current"
read -r runtime <"$home/lib/runtime"
[ -x "$runtime" ] || runtime=$(command -v node) || { echo "${NO_RUNTIME}" >&2; exit $failure; }
OPENPETS_HOME=$home ELECTRON_RUN_AS_NODE=1 exec "$runtime" "$home/lib/$build/$script" "$@"
`;
}

/**
 * cmd reads files in the console's code page, which garbles a runtime path such as C:\Users\Zoë. So `runtime.cmd`
 * spells the path through %LOCALAPPDATA% and the like.
 */
export function windowsLauncher(): string {
  return `@echo off
rem Written by OpenPets for VS Code and Cursor, which replaces it at each update.
setlocal
set "OPENPETS_HOME=%~dp0.."
set "ELECTRON_RUN_AS_NODE=1"
set /p OPENPETS_BUILD=<"%OPENPETS_HOME%\\lib\\current"
call "%OPENPETS_HOME%\\lib\\runtime.cmd"
if not exist "%OPENPETS_RUNTIME%" set "OPENPETS_RUNTIME=node"
if "%~1"=="hook" goto hook
"%OPENPETS_RUNTIME%" "%OPENPETS_HOME%\\lib\\%OPENPETS_BUILD%\\cli.js" %*
exit /b %ERRORLEVEL%
:hook
if not exist "%OPENPETS_HOME%\\run\\local\\ipc.json" exit /b 0
"%OPENPETS_RUNTIME%" "%OPENPETS_HOME%\\lib\\%OPENPETS_BUILD%\\relay.js" %* >nul 2>&1
exit /b 0
`.replaceAll('\n', '\r\n');
}

export function windowsRuntimeScript(runtime: string, env: NodeJS.ProcessEnv): string {
  const variable = ['LOCALAPPDATA', 'APPDATA', 'USERPROFILE'].find(
    (name) => env[name] && runtime.startsWith(`${env[name]}\\`),
  );
  const rest = runtime.slice(variable ? env[variable]?.length : 0).replaceAll('%', '%%');
  return `@set "OPENPETS_RUNTIME=${variable ? `%${variable}%` : ''}${rest}"\r\n`;
}
