import { randomUUID } from 'node:crypto';
import path from 'node:path';
import { findShell, hookRun } from '../../agents/launcher/hook-runner';
import { findAgent } from '../../agents/registry';

/** The entries that a global setup writes for an agent's hooks. */
export function hookEntries(id, machine) {
  const context = { machine, folders: [], exists: () => false, readConfig: () => undefined };
  return findAgent(id)
    .setup.parts.filter((part) => part.id === 'hooks')
    .flatMap((part) => part.entries(context));
}

/** Runs a line in one of an agent's ways. */
export function runLine(
  scratch,
  runner,
  line,
  text,
  { shell = findShell(scratch.machine, runner), env } = {},
) {
  const file = path.join(scratch.root, `${randomUUID()}.json`);
  if (runner.payload === 'piped-file') scratch.write(file, text);
  const { command, input } = hookRun(shell, runner, line, { text, file });
  return scratch.run(command[0], command.slice(1), { input, env });
}

/** Runs an agent's hook as that agent does on this system. */
export function runHook(scratch, payload, { agent = 'claude', env } = {}) {
  const text =
    typeof payload === 'string' || Buffer.isBuffer(payload)
      ? payload
      : JSON.stringify({ session_id: 's', ...payload });
  const [{ prompt }] = hookEntries(agent, scratch.machine);
  const runner = prompt.runners.find((way) => findShell(scratch.machine, way));
  return runLine(scratch, runner, prompt.line.replace(/ --event \w+/, ''), text, { env });
}
