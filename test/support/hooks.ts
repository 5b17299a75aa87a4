import { randomUUID } from 'node:crypto';
import path from 'node:path';
import { launcherPath } from '../../agents/launcher/commands';
import { findShell, hookRun } from '../../agents/launcher/hook-runner';
import { findAgent } from '../../agents/registry';
import { IS_WINDOWS, IS_WINE } from './scratch';

/** The entries that a global setup writes for an agent's hooks. */
export function hookEntries(id, machine) {
  const context = {
    machine,
    folders: [],
    exists: () => false,
    readConfig: () => undefined,
    readSetting: (file) => ({ file }),
  };
  return findAgent(id)
    .setup.parts.filter((part) => part.id === 'hooks')
    .flatMap((part) => part.entries(context));
}

/** Runs a line in one of an agent's ways. */
export async function runLine(
  scratch,
  runner,
  line,
  text,
  { shell = findShell(scratch.machine, runner), env } = {},
) {
  const file = path.join(scratch.root, `${randomUUID()}.json`);
  if (runner.payload === 'piped-file') scratch.write(file, text);
  // Under Wine bash cannot fork, so it becomes the line's first command. It also complains of Wine as it starts.
  const cannotFork = IS_WINE && runner.shell === 'bash';
  const { command, input, isVerbatim } = hookRun(
    shell,
    runner,
    cannotFork ? `exec ${line.split(/;|\|\|/)[0]}` : line,
    {
      text,
      file,
    },
  );
  const outcome = await scratch.run(command[0], command.slice(1), {
    input,
    env,
    windowsVerbatimArguments: isVerbatim,
  });
  return { ...outcome, stderr: outcome.stderr.replace(/^Cygwin WARNING:.*?\n\n/s, '') };
}

/** Runs an agent's hook as that agent does on this system. `agent` may have flags after its id. */
export function runHook(scratch, payload, { agent = 'claude', env } = {}) {
  const text =
    typeof payload === 'string' || Buffer.isBuffer(payload)
      ? payload
      : JSON.stringify({ session_id: 's', ...payload });
  const [id, ...flags] = agent.split(' ');
  const [{ prompt }] = hookEntries(id, scratch.machine);
  const line = prompt.line
    .replace(/ --event \w+/, '')
    .replace(`--agent ${id}`, ['--agent', id, ...flags].join(' '));
  const runner = prompt.runners.find((way) => findShell(scratch.machine, way));
  return runLine(scratch, runner, line, text, { env });
}

/** Makes the installed launchers keep count. Gives a function that tells how many hooks they have run. */
export function countHooks(scratch) {
  const log = scratch.write(path.join(scratch.root, 'launches'), '');
  const script = launcherPath(scratch.machine).replace(/\.cmd$/, '');
  scratch.write(
    script,
    scratch.read(script).replace('\n', () => `\necho "$1" >>'${log}'\n`),
  );
  if (IS_WINDOWS) scratch.write(`${script}.cmd`, `@>>"${log}" echo %1\r\n${scratch.read(`${script}.cmd`)}`);
  return () => scratch.read(log).match(/hook/g)?.length ?? 0;
}
