import { shortDuration } from '../../pets/base/clock';
import { t } from '../../pets/base/l10n';
import { problemAt } from '../../pets/base/plain-text';
import type { AppStatus } from '../../pets/ipc/results';
import { readPreferences } from '../../pets/store/preferences';
import type { Agent } from '../agent';
import { type AgentStatus, petOf } from '../setup/agent-status';
import { locateAgent } from '../setup/detect';
import {
  describeLapse,
  isBroken,
  isFollowing,
  isSetUp,
  isVital,
  lossWithout,
  needsRepair,
  switchOf,
} from '../setup/findings';
import type { PartStatus } from '../setup/setup';
import type { Check, DoctorInput } from './check';
import { configureLine } from './configure-line';
import { hookChecks } from './hook-check';
import { modCheck } from './mod-check';

/** `targets` are the agent's global setup, then that of each project. */
export async function agentChecks(
  input: DoctorInput,
  agent: Agent,
  targets: AgentStatus[],
  hub: AppStatus | undefined,
): Promise<Check[]> {
  const checks: Check[] = [];
  for (const target of targets) {
    for (const report of target.parts) {
      const ofMod = report.part === 'mod' && modCheck(input, target, report, hub);
      if (ofMod) checks.push({ ...ofMod, detail: `${nameOf(input, target, report)}: ${ofMod.detail}` });
      else if (report.status !== 'not-installed') checks.push(partCheck(input, target, report));
      if (hub && !switchOf(report))
        for (const prompt of report.prompts ?? [])
          checks.push(...(await hookChecks(input.machine, agent, prompt)));
    }
  }
  const setUp = targets.find(({ parts }) => parts.some(isSetUp));
  if (!setUp) {
    const cure = t('Run "openpets configure --agent {0} --global".', agent.id);
    const absent: Check = targets[0]?.detected
      ? { status: 'info', detail: t('Found, but not set up.'), cure }
      : { status: 'info', detail: t('Not found.') };
    return checks.length > 0 ? checks : [absent];
  }
  const parts = targets.flatMap((target) => target.parts);
  const isLeftOut = (report: PartStatus): boolean =>
    parts.every(({ part, status }) => part !== report.part || status === 'not-installed');
  // The agent's own editor gets the server from the extension.
  const needed = setUp.parts.filter(({ part }) => isFollowing(part) || (part === 'mcp' && !agent.homeEditor));
  for (const report of needed.filter(isLeftOut)) {
    const detail = `${report.part}: ${t('left out.')} ${lossWithout(report)}`;
    checks.push({
      status: 'info',
      detail,
      cure: t('To add it, run "{0}".', configureLine(input, setUp, report)),
    });
  }
  if (hub)
    checks.push(
      ...eventChecks(agent, hub, parts.some(isBroken) || checks.some(({ status }) => status === 'fail')),
    );
  return [...checks, ...programChecks(input, setUp)];
}

function nameOf({ projects }: DoctorInput, { project }: AgentStatus, { part }: PartStatus): string {
  const number = projects.length > 1 ? ` ${projects.indexOf(project ?? '') + 1}` : '';
  return `${part} (${project ? `project${number}` : 'global'})`;
}

function partCheck(input: DoctorInput, target: AgentStatus, report: PartStatus): Check {
  const pet = isVital(report.part) && petOf(readPreferences(input.machine), target);
  const detail = `${nameOf(input, target, report)}: ${report.status}${pet ? `, pet ${pet}` : ''}`;
  const command = configureLine(input, target, report);
  const status = isBroken(report) ? 'fail' : 'warn';
  if (report.replaceable)
    return {
      status,
      detail,
      cure: `${problemAt(report)} ${t('To replace it, run "{0} --force".', command)}`,
    };
  if (report.problem) return { status: 'fail', detail, cure: problemAt(report) };
  if (needsRepair(report) && !report.obstacle) {
    const otherwise = report.status === 'missing' ? ` ${t('If you do not want it, add --remove.')}` : '';
    return { status, detail, cure: `${describeLapse(report)} ${t('Run "{0}".', command)}${otherwise}` };
  }
  if (!report.obstacle) return { status: 'ok', detail };
  return {
    status: report.obstacle.awaitsTrust ? 'warn' : status,
    detail: `${detail}, ${t('but not in use')}`,
    cure: problemAt(report.obstacle),
  };
}

/** Hooks that work are no worse for a program that we cannot find, so only a setting that is wrong fails. */
function programChecks({ machine, commandPaths }: DoctorInput, { agent, version }: AgentStatus): Check[] {
  const named = commandPaths?.[agent.id];
  const cure = commandPaths
    ? t('Name its program in the setting "openpets.agentCommands".')
    : t('Put "{0}" on PATH.', agent.command);
  if (named && !locateAgent(machine, agent, named).program)
    return [{ status: 'fail', detail: t('There is no program at {0}.', named), cure }];
  if (version || !agent.setup.needsVersion) return [];
  const detail = t(
    '"{0}" is not on this PATH or does not tell its version. It may be able to report more.',
    named ?? agent.command,
  );
  return [{ status: 'warn', detail, cure }];
}

/** An event from before a breakage proves nothing. */
function eventChecks(agent: Agent, { lastEvents }: AppStatus, isBrokenNow: boolean): Check[] {
  const lastEvent = lastEvents?.[agent.id];
  if (lastEvent === undefined)
    return [
      {
        status: 'warn',
        detail: t('No event has come from it yet.'),
        cure: isBrokenNow ? undefined : agent.setup.nextStep(),
      },
    ];
  const ago = shortDuration(Date.now() - lastEvent) || t('moments');
  return [
    isBrokenNow
      ? { status: 'info', detail: t('Its last event came {0} ago, perhaps before the trouble above.', ago) }
      : { status: 'ok', detail: t('Connected: its last event came {0} ago.', ago) },
  ];
}
