import { MACHINE_NAME_FILES } from '../../pets/base/machine';
import { MAX_HOOK_PAYLOAD_BYTES } from '../../pets/ipc/protocol';
import { INBOX_NAME, OPEN_NAME } from '../inbox/folder';
import { AGENTS, HOOK_ENVIRONMENT } from '../registry';
import { CURL_CONFIG_NAME, GO_BETWEENS, HOOK_HEADERS, UNDELIVERED_VARIABLES } from './hook-wire';
import { NO_RUNTIME, WRITTEN_BY } from './script-texts';
import { SAVED_PREFIX } from './user-environment';

/** What the script sets on the way to a command that is no hook. */
const POSIX_VARIABLES =
  'OPENPETS_HOME ELECTRON_RUN_AS_NODE self link home script failure marker build runtime program folders'.split(
    ' ',
  );

/** A larger payload is sooner reduced than searched by the shell. */
const MAX_SEARCHED_BYTES = 64 * 1024;
/** curl's exit code when nothing listens. */
const NO_LISTENER = 7;

/** The patterns of a `case`, each to be found anywhere in the text. */
function anyOf(patterns: string[]): string {
  return [...new Set(patterns)].map((pattern) => `*${pattern.replace(/[ "]/g, '\\$&')}*`).join(' | ');
}

/**
 * A hook's payload stays in memory until the hub has it. If none takes it, it is reduced for the inbox in the
 * background, off the agent's clock.
 */
export function posixLauncher(): string {
  const envHeaders = HOOK_ENVIRONMENT.map(
    (name) => `-H "${HOOK_HEADERS.env}${name}: $${name}" \\\n    `,
  ).join('');
  const routineEvents = AGENTS.flatMap(({ hooks }) => hooks?.routine.events ?? []);
  const exceptions = AGENTS.flatMap(({ hooks }) => hooks?.routine.unless ?? []);
  const saved = POSIX_VARIABLES.map((name) => `${SAVED_PREFIX}${name}="\${${name}+=$${name}}"`);
  return `#!/bin/sh
# ${WRITTEN_BY}

# Sets $program. A relative entry of PATH would lead into the agent's project.
find_program() {
  folders=$PATH:
  while [ -n "$folders" ]; do
    program=\${folders%%:*}/$1 folders=\${folders#*:}
    case $program in /*/*) [ -f "$program" ] && [ -x "$program" ] && return ;; esac
  done
  return 1
}

give_up() {
  echo "${NO_RUNTIME}" >&2
  # Nothing will take the marker's place. One byte stands for all such events, so that the inbox does not grow.
  [ -n "$marker" ] && printf . >"$inbox/no-runtime.dropped" && find_program rm && "$program" -f "$inbox/$marker"
  exit $failure
}

run_script() {
  read -r build <"$home/lib/current"
  read -r runtime <"$home/lib/runtime"
  [ -x "$runtime" ] || { find_program node && runtime=$program; } || give_up
  OPENPETS_HOME=$home ELECTRON_RUN_AS_NODE=1 exec "$runtime" "$home/lib/$build/$script" "$@"
}

# Whether the event only tells of a tool call.
is_routine() {
  [ $size -le ${MAX_SEARCHED_BYTES} ] || return 1
  case $payload in ${anyOf(exceptions)}) return 1 ;; esac
  case " $* " in ${anyOf(routineEvents.map((name) => ` ${name} `))}) return ;; esac
  case $payload in ${anyOf(routineEvents.map((name) => `ame":"${name}"`))}) return ;; esac
  return 1
}

# An event that is still being reduced may be a wait. Its session is marked before its marker goes.
is_followed() {
  for file in "$inbox"/[0-9]*.follow; do [ -f "$file" ] && return; done
  for file in "$inbox"/s*.follow; do
    read -r id <"$file" && case $payload in *"$id"*) return ;; esac
  done
  return 1
}

[ "$1" = hook ] || export ${saved.join(' \\\n  ')}
self=$0
# Before macOS 12.3, readlink follows only one link.
while [ -h "$self" ] && find_program readlink && link=$("$program" "$self"); do
  case $link:$self in /*) self=$link ;; *:*/*) self=\${self%/*}/$link ;; *) self=$link ;; esac
done
case $self in *[/\\\\]*) home=\${self%[/\\\\]*}/.. ;; *) home=.. ;; esac
script=cli.js failure=1 marker=
case $OSTYPE in msys* | cygwin*)
  # Git Bash rewrites what looks like a path for a Windows program, unless it has an apostrophe.
  read -r home <"$home/lib/home"
  case $1 in say | react) export MSYS2_ARG_CONV_EXCL='*' ;; esac
  [ "$1" = hook ] && [ "$2" != --help ] && script=relay.js failure=0 && exec >/dev/null 2>&1
  run_script "$@"
esac
[ "$1" = hook ] && [ "$2" != --help ] || run_script "$@"

exec >/dev/null 2>&1
script=relay.js failure=0 machine= socket= status=${NO_LISTENER}
for file in ${MACHINE_NAME_FILES.join(' ')}; do
  read -r machine <"$file"
  [ -n "$machine" ] && break
done
config=$home/run/\${machine:-local}/${CURL_CONFIG_NAME} inbox=$home/run/\${machine:-local}/${INBOX_NAME}
read -r socket <"$config" && [ -S "\${socket#?}" ] && [ -O "\${socket#?}" ] || socket=
[ -n "$socket" ] || [ -f "$inbox/${OPEN_NAME}" ] || exit 0
# Nothing here uses TLS or a locale, and setting them up takes a tenth of a hook's time.
export OPENSSL_CONF=/dev/null GNUTLS_NO_IMPLICIT_INIT=1 LC_ALL=C
[ -z "$socket" ] || { find_program curl && curl=$program; } || run_script "$@"
find_program head || run_script "$@"
payload=$("$program" -c ${MAX_HOOK_PAYLOAD_BYTES + 1})
size=\${#payload}
[ $size -gt 0 ] || exit 0

if [ -n "$socket" ] && [ $size -le ${MAX_HOOK_PAYLOAD_BYTES} ]; then
  printf %s "$payload" | "$curl" -q -K "$config" -H "${HOOK_HEADERS.args}: $*" \\
    ${envHeaders}-H "${HOOK_HEADERS.pid}: $PPID" -H "${HOOK_HEADERS.delivery}: $$" && exit 0
  status=$?
fi

# A stalled hub will still read some of what it was sent, so then every event is kept, to keep their order.
[ -f "$inbox/${OPEN_NAME}" ] || exit 0
marker=$$.follow
if is_routine "$@"; then
  [ $status != ${NO_LISTENER} ] || is_followed || exit 0
  marker=$$.coming
fi
umask 077
true >"$inbox/$marker" || exit 0
# The shells that started this are about to end, so the program above them must be known now.
pid=$PPID
for _ in 1 2 3; do
  if ! read -r _ name _ above _ <"/proc/$pid/stat"; then
    name=$(/bin/ps -o ppid= -o comm= -p $pid)
    name=\${name#"\${name%%[0-9]*}"}
    above=\${name%% *}
  fi
  name=\${name%)}
  case \${name##*[ /(-]} in ${GO_BETWEENS.join(' | ')}) pid=$above ;; *) break ;; esac
done
export ${UNDELIVERED_VARIABLES.marker}="$marker" ${UNDELIVERED_VARIABLES.parent}="$pid"
trap '' HUP TERM
printf %s "$payload" | run_script "$@" &
exit 0
`;
}
