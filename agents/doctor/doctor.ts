import { printable } from '../../pets/base/plain-text';
import { VERSION } from '../../pets/base/version';
import { AGENTS } from '../registry';
import { type AgentStatus, detectTargets, withParts } from '../setup/agent-status';
import { isSetUp } from '../setup/findings';
import { inspectTargets } from '../setup/setup';
import { agentChecks } from './agent-checks';
import type { Check, DoctorInput } from './check';
import { checkApp, runtimeChecks } from './own-checks';

export interface Diagnosis {
  ok: boolean;
  version: string;
  platform: string;
  /** `runtime`, `app`, then one for each agent id. */
  sections: Record<string, Check[]>;
}

async function agentStatuses(input: DoctorInput): Promise<AgentStatus[]> {
  const targets = await detectTargets(input, input.projects, input.commandPaths ?? {});
  return withParts(targets, inspectTargets(input, targets));
}

/** The editor gives the statuses, which it reads off the hub's thread. */
export async function diagnose(input: DoctorInput, found = agentStatuses(input)): Promise<Diagnosis> {
  const [app, statuses] = await Promise.all([checkApp(input.machine), found]);
  const isNeeded = statuses.some(({ parts }) => parts.some(isSetUp));
  const sections: Diagnosis['sections'] = {
    runtime: await runtimeChecks(input.machine, isNeeded),
    app: app.checks,
  };
  // One at a time, since the hub remembers only the last test event.
  for (const agent of AGENTS)
    sections[agent.id] = await agentChecks(
      input,
      agent,
      statuses.filter((status) => status.agent === agent),
      app.hub,
    );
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

export function diagnosisLines({ version, platform, sections }: Diagnosis): string[] {
  const marks = { ok: '✓', info: '·', warn: '!', fail: '✗' };
  const lines = Object.entries(sections).flatMap(([name, checks]) => [
    name,
    ...checks.flatMap(({ status, detail, cure }) => [
      `  ${marks[status]} ${detail}`,
      ...(cure ? [`    → ${cure}`] : []),
    ]),
  ]);
  return [`OpenPets ${version} on ${platform}`, '', ...lines, ''];
}

/** The report is made to be pasted in public. It names no user, and only a folder that a cure must tell from this one. */
function anonymous({ machine, projects, here }: DoctorInput, text: string): string {
  const named = (within: string, folder: string, name: string): string =>
    within.replace(
      new RegExp(
        `(?<![\\w/\\\\.~-])${printable(folder).replace(/[^\w\s]/g, '\\$&')}(?=[\\\\/:'"]|[.,]?(?:\\s|$))`,
        machine.platform === 'linux' ? 'g' : 'gi',
      ),
      name,
    );
  const isHidden = here !== undefined && here.length > 1 && projects.length === 1 && projects[0] === here;
  return named(isHidden ? named(text, here, '<project>') : text, machine.userHome, '~');
}
