import { existsSync } from 'node:fs';
import { shortDuration } from '../../pets/base/clock';
import { errorMessage } from '../../pets/base/errors';
import { t } from '../../pets/base/l10n';
import type { Machine } from '../../pets/base/machine';
import { type Command, outputOf, powerShellCommand } from '../../pets/base/programs';
import { VERSION } from '../../pets/base/version';
import { callHub } from '../../pets/ipc/client';
import type { AppStatus } from '../../pets/ipc/results';
import type { Agent } from '../agent';
import { launcherPath, mcpCommand } from '../launcher/commands';
import { TEST_SESSION_PREFIX } from '../launcher/hook-wire';
import { AGENTS } from '../registry';
import type { Check } from './check';
import { detectAgent } from './detect';
import { droppedChecks } from './dropped-events';
import { describeProblem } from './findings';
import { type SetupEnv, type SetupTarget, scopeOf } from './scope';
import { inspectTarget, type PartStatus } from './setup';

export interface Diagnosis {
  ok: boolean;
  version: string;
  platform: string;
  /** `runtime`, `app`, then one for each agent id. */
  sections: Record<string, Check[]>;
}

export interface DoctorInput extends SetupEnv {
  projects: string[];
  commandPaths?: Record<string, string | undefined>;
}

export async function diagnose(input: DoctorInput): Promise<Diagnosis> {
  const status = await callHub(input.machine, 'status', { details: true }).catch(errorMessage);
  const app: Check =
    typeof status === 'string'
      ? { status: 'warn', detail: t('The socket does not answer.'), cure: status }
      : { status: 'ok', detail: t('The socket answers (version {0}).', status.appVersion) };
  const dropped =
    typeof status !== 'string' && status.dropped ? droppedChecks(status.dropped, Date.now()) : [];
  const sections: Diagnosis['sections'] = {
    runtime: [await checkRuntime(input.machine)],
    app: [app, ...dropped],
  };
  for (const agent of AGENTS)
    sections[agent.id] = await checkAgent(input, agent, typeof status === 'string' ? undefined : status);
  const checks = Object.values(sections).flat();
  for (const check of checks)
    Object.assign(check, {
      detail: anonymous(input, check.detail),
      cure: check.cure && anonymous(input, check.cure),
    });
  return {
    ok: checks.every((check) => check.status !== 'fail'),
    version: VERSION,
    platform: `${process.platform} ${process.arch}`,
    sections,
  };
}

export function formatDiagnosis({ version, platform, sections }: Diagnosis): string {
  const marks = { ok: '✓', info: '·', warn: '!', fail: '✗' };
  const lines = Object.entries(sections).flatMap(([name, checks]) => [
    name,
    ...checks.flatMap(({ status, detail, cure }) => [
      `  ${marks[status]} ${detail}`,
      ...(cure ? [`    → ${cure}`] : []),
    ]),
  ]);
  return [`OpenPets ${version} on ${platform}`, '', ...lines, ''].join('\n');
}

/** The report is made to be pasted in public, so it names no user and no project. */
function anonymous({ machine, projects }: DoctorInput, text: string): string {
  const inProjects = projects.filter((project) => project !== machine.userHome && project.length > 1);
  return inProjects
    .reduce((rest, project) => rest.replaceAll(project, '<project>'), text)
    .replaceAll(machine.userHome, '~');
}

async function checkRuntime(machine: Machine): Promise<Check> {
  const cure = t('Open the editor once, or run "openpets configure --agent <id> --global".');
  if (!existsSync(launcherPath(machine)))
    return { status: 'warn', detail: t('{0} is missing.', launcherPath(machine)), cure };
  const { command, args } = mcpCommand({ machine });
  const version = await outputOf(machine, [command, ...args.slice(0, -1), '--version']);
  return version
    ? { status: 'ok', detail: t('The launcher runs (version {0}).', version.trim()) }
    : { status: 'fail', detail: t('The launcher does not run.'), cure };
}

async function checkAgent(input: DoctorInput, agent: Agent, hub: AppStatus | undefined): Promise<Check[]> {
  const { detected, version } = await detectAgent(input.machine, agent, input.commandPaths?.[agent.id]);
  const checks: Check[] = [];
  for (const project of [undefined, ...input.projects]) {
    const target = { agent, project, version, openFolders: input.projects };
    for (const report of inspectTarget(input, target).filter(({ status }) => status !== 'not-installed')) {
      checks.push(checkPart(input, target, report));
      if (hub && report.promptCommand)
        checks.push(await checkHook(input.machine, agent, report.promptCommand));
    }
  }
  if (checks.length === 0) {
    return [
      {
        status: 'info',
        detail: detected ? t('Found, but not set up.') : t('Not found.'),
        cure: detected ? t('Run "openpets configure --agent {0} --global".', agent.id) : undefined,
      },
    ];
  }
  const lastEvent = hub?.lastEvents?.[agent.id];
  if (lastEvent !== undefined)
    checks.push({
      status: 'ok',
      detail: t(
        'Connected: its last event came {0} ago.',
        shortDuration(Date.now() - lastEvent) || t('moments'),
      ),
    });
  else if (hub)
    checks.push({
      status: 'warn',
      detail: t('No event has come from it yet.'),
      cure: agent.setup.nextStep(),
    });
  return checks;
}

function checkPart(env: SetupEnv, target: SetupTarget, report: PartStatus): Check {
  const detail = `${report.part} (${scopeOf(target)}): ${report.status}${report.pet ? `, pet ${report.pet}` : ''}`;
  if (report.problem)
    return { status: report.replaceable ? 'warn' : 'fail', detail, cure: describeProblem(env, report) };
  if (report.status === 'outdated') {
    return {
      status: 'warn',
      detail,
      cure: t(
        'Run "openpets configure --agent {0} {1} --only {2}".',
        target.agent.id,
        target.project ? '--cwd .' : '--global',
        report.part,
      ),
    };
  }
  return { status: report.caveat ? 'warn' : 'ok', detail, cure: report.caveat };
}

async function checkHook(machine: Machine, agent: Agent, command: string): Promise<Check> {
  const session = `${TEST_SESSION_PREFIX}${process.pid}-${Date.now()}`;
  const shell: Command =
    machine.platform === 'win32' ? powerShellCommand(machine, command) : ['/bin/sh', '-c', command];
  await outputOf(machine, shell, { input: JSON.stringify(agent.hooks?.sample(session)) });
  const status = await callHub(machine, 'status', { details: true }).catch(() => undefined);
  return status?.lastProbe === session
    ? { status: 'ok', detail: t('A test event went through the installed hook command.') }
    : {
        status: 'fail',
        detail: t('A test event sent through the installed hook command did not arrive.'),
        cure: t("Reload the editor's window, which restores the launcher."),
      };
}
