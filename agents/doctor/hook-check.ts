import { rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { SECOND } from '../../pets/base/clock';
import { t } from '../../pets/base/l10n';
import { type Machine, runFolder } from '../../pets/base/machine';
import { outputOf } from '../../pets/base/programs';
import { callHub } from '../../pets/ipc/client';
import type { Agent } from '../agent';
import { WINDOWS_HOOK_SECONDS } from '../launcher/hook-lines';
import { findShell, type HookRunner, hookRun } from '../launcher/hook-runner';
import { TEST_SESSION_PREFIX } from '../launcher/hook-wire';
import type { PromptHook } from '../setup/entries';
import type { Check } from './check';

/** Runs the hook in each way that the agent does. A shell that is not installed is one that it cannot use either. */
export async function hookChecks(
  machine: Machine,
  agent: Agent,
  { line, runners }: PromptHook,
): Promise<Check[]> {
  const checks: Check[] = [];
  for (const runner of runners) {
    const shell = findShell(machine, runner);
    if (shell) checks.push(verdictOn(wayOf(runner), await arrives(machine, agent, shell, runner, line)));
  }
  if (checks.length > 0) return checks;
  return runners.map((runner) => ({
    status: 'info',
    detail: t('No test event was sent ({0}), since that shell was not found.', wayOf(runner)),
  }));
}

function wayOf({ program, shell }: HookRunner): string {
  const name = { sh: 'sh', bash: 'bash', user: t('your shell'), powershell: 'PowerShell', cmd: 'cmd' }[shell];
  return program ? `${program}, ${name}` : name;
}

function verdictOn(way: string, hasArrived: boolean): Check {
  return hasArrived
    ? { status: 'ok', detail: t('A test event went through the installed hook command ({0}).', way) }
    : {
        status: 'fail',
        detail: t('A test event sent through the installed hook command ({0}) did not arrive.', way),
        cure: t("Reload the editor's window, which restores the launcher."),
      };
}

async function arrives(
  machine: Machine,
  agent: Agent,
  shell: string,
  runner: HookRunner,
  line: string,
): Promise<boolean> {
  const session = `${TEST_SESSION_PREFIX}${process.pid}-${Date.now()}`;
  const text = JSON.stringify(agent.hooks?.sample(session));
  const file = path.join(runFolder(machine), `${session}.json`);
  const { command, input, isVerbatim } = hookRun(shell, runner, line, { text, file });
  try {
    if (runner.payload === 'piped-file') await writeFile(file, text);
    await outputOf(machine, command, { input, isVerbatim, timeoutMs: WINDOWS_HOOK_SECONDS * SECOND });
  } finally {
    await rm(file, { force: true });
  }
  const status = await callHub(machine, 'status', { details: true }).catch(() => undefined);
  return status?.lastProbe === session;
}
