import { MACHINE_NAME_FILES } from '../../pets/base/machine';
import { HOOK_DEADLINE_MS } from '../../pets/ipc/protocol';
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

# Sets $program. A relative entry of PATH would lead into the agent's project.
find_program() {
  folders=$PATH:
  while [ -n "$folders" ]; do
    program=\${folders%%:*}/$1 folders=\${folders#*:}
    case $program in /*/*) [ -f "$program" ] && [ -x "$program" ] && return ;; esac
  done
  return 1
}

self=$0
[ -h "$self" ] && find_program readlink && self=$("$program" -f "$self")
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
  if find_program curl; then
    "$program" -q -K "$config" -H "${HOOK_HEADERS.args}: $*" \\
      ${envHeaders}-H "${HOOK_HEADERS.pid}: $PPID"
    exit 0
  fi
  script=relay.js failure=0
else
  script=cli.js failure=1
fi

read -r build <"$home/lib/current"
read -r runtime <"$home/lib/runtime"
[ -x "$runtime" ] || { find_program node && runtime=$program; } || { echo "${NO_RUNTIME}" >&2; exit $failure; }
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
if not exist "%OPENPETS_RUNTIME%" call :find_node
if "%~1"=="hook" goto hook
if not exist "%OPENPETS_RUNTIME%" goto no_runtime
"%OPENPETS_RUNTIME%" "%OPENPETS_HOME%\\lib\\%OPENPETS_BUILD%\\cli.js" %*
exit /b %ERRORLEVEL%
:hook
if not exist "%OPENPETS_HOME%\\run\\local\\ipc.json" exit /b 0
"%OPENPETS_RUNTIME%" "%OPENPETS_HOME%\\lib\\%OPENPETS_BUILD%\\relay.js" %* >nul 2>&1
exit /b 0
:no_runtime
echo ${NO_RUNTIME} 1>&2
exit /b 1
:find_node
rem A bare "node", or a relative entry of PATH, would lead into the agent's project.
pushd "%~dp0"
for %%N in (node.exe) do set "OPENPETS_RUNTIME=%%~$PATH:N"
popd
exit /b
`.replaceAll('\n', '\r\n');
}

export function windowsRuntimeScript(runtime: string, env: NodeJS.ProcessEnv): string {
  const variable = ['LOCALAPPDATA', 'APPDATA', 'USERPROFILE'].find(
    (name) => env[name] && runtime.startsWith(`${env[name]}\\`),
  );
  const rest = runtime.slice(variable ? env[variable]?.length : 0).replaceAll('%', '%%');
  return `@set "OPENPETS_RUNTIME=${variable ? `%${variable}%` : ''}${rest}"\r\n`;
}
