import { existsSync } from 'node:fs';
import { shortDuration } from '../../pets/durations';
import { errorMessage } from '../../pets/errors';
import { callHub } from '../../pets/ipc/client';
import { type Fields, fieldsOf } from '../../pets/json';
import { t } from '../../pets/l10n';
import type { Machine } from '../../pets/machine';
import { type Command, outputOf, powerShellCommand } from '../../pets/programs';
import { VERSION } from '../../pets/version';
import { launcherPath, mcpCommand } from '../launcher/commands';
import { PROBE_SESSION_PREFIX } from '../launcher/hook-wire';
import { detectAgent } from './detect';
import type { Connectable } from './registry';
import { CONNECTABLE } from './registry';
import { describeProblem, type Host, inspectSite, type PartStatus, type Site, scopeOf } from './setup';

export interface Check {
  status: 'ok' | 'info' | 'warn' | 'fail';
  detail: string;
  cure?: string;
}

export interface Diagnosis {
  ok: boolean;
  version: string;
  platform: string;
  /** `runtime`, `app`, then one for each agent id. */
  sections: Record<string, Check[]>;
}

export interface Examination extends Host {
  projects: string[];
  commandPaths?: Record<string, string | undefined>;
}

export async function diagnose(exam: Examination): Promise<Diagnosis> {
  const status = await callHub(exam.machine, 'status', { details: true }).catch(errorMessage);
  const app: Check =
    typeof status === 'string'
      ? { status: 'warn', detail: t('The socket does not answer.'), cure: status }
      : { status: 'ok', detail: t('The socket answers (version {0}).', String(status.appVersion)) };
  const sections: Diagnosis['sections'] = { runtime: [await checkRuntime(exam.machine)], app: [app] };
  for (const agent of CONNECTABLE)
    sections[agent.id] = await checkAgent(exam, agent, typeof status === 'string' ? undefined : status);
  const checks = Object.values(sections).flat();
  for (const check of checks)
    Object.assign(check, {
      detail: anonymous(exam, check.detail),
      cure: check.cure && anonymous(exam, check.cure),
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
function anonymous({ machine, projects }: Examination, text: string): string {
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

async function checkAgent(exam: Examination, agent: Connectable, hub: Fields | undefined): Promise<Check[]> {
  const { detected, version } = await detectAgent(exam.machine, agent, exam.commandPaths?.[agent.id]);
  const checks: Check[] = [];
  for (const project of [undefined, ...exam.projects]) {
    const site = { agent, project, version, openFolders: exam.projects };
    for (const report of inspectSite(exam, site).filter(({ status }) => status !== 'not-installed')) {
      checks.push(checkPart(site, report));
      if (hub && report.promptCommand)
        checks.push(await checkHook(exam.machine, agent, report.promptCommand));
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
  const lastEvent = fieldsOf(hub?.lastEvents)[agent.id];
  if (typeof lastEvent === 'number')
    checks.push({
      status: 'ok',
      detail: t(
        'Connected: its last event came {0} ago.',
        shortDuration(Date.now() - lastEvent) || t('moments'),
      ),
    });
  else if (hub)
    checks.push({ status: 'warn', detail: t('No event has come from it yet.'), cure: agent.setup.nextStep });
  return checks;
}

function checkPart(site: Site, report: PartStatus): Check {
  const detail = `${report.part} (${scopeOf(site)}): ${report.status}${report.pet ? `, pet ${report.pet}` : ''}`;
  if (report.problem)
    return { status: report.replaceable ? 'warn' : 'fail', detail, cure: describeProblem(report) };
  if (report.status === 'outdated') {
    return {
      status: 'warn',
      detail,
      cure: t(
        'Run "openpets configure --agent {0} {1} --only {2}".',
        site.agent.id,
        site.project ? '--cwd .' : '--global',
        report.part,
      ),
    };
  }
  return { status: report.caveat ? 'warn' : 'ok', detail, cure: report.caveat };
}

async function checkHook(machine: Machine, agent: Connectable, command: string): Promise<Check> {
  const session = `${PROBE_SESSION_PREFIX}${process.pid}-${Date.now()}`;
  const shell: Command =
    machine.platform === 'win32' ? powerShellCommand(machine, command) : ['/bin/sh', '-c', command];
  await outputOf(machine, shell, { input: JSON.stringify(agent.hooks?.sample(session)) });
  const { lastProbe } = await callHub(machine, 'status', { details: true }).catch((): Fields => ({}));
  return lastProbe === session
    ? { status: 'ok', detail: t('A test event went through the installed hook command.') }
    : {
        status: 'fail',
        detail: t('A test event sent through the installed hook command did not arrive.'),
        cure: t("Reload the editor's window, which restores the launcher."),
      };
}
