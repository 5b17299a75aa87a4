import { statSync } from 'node:fs';
import { t } from '../../pets/base/l10n';
import { isSamePath } from '../../pets/base/paths';
import type { AppStatus } from '../../pets/ipc/results';
import type { AgentStatus } from '../setup/agent-status';
import { describeLapse, isWorking, lossWithout } from '../setup/findings';
import type { PartStatus } from '../setup/setup';
import type { Check, DoctorInput } from './check';
import { configureLine } from './configure-line';

/** Offers the mod in place of the hooks for each tool call, or those in its place. Undefined when it is like any other part. */
export function modCheck(
  input: DoctorInput,
  target: AgentStatus,
  mod: PartStatus,
  hub: AppStatus | undefined,
): Check | undefined {
  const command = configureLine(input, target, mod);
  if (mod.status === 'not-installed') {
    if (!target.parts.some((part) => part.part === 'hooks' && isWorking(part))) return undefined;
    const cure = mod.unsuited ?? t('To add it, run "{0}".', command);
    return { status: 'info', detail: `${t('left out.')} ${lossWithout(mod)}`, cure };
  }
  if (!mod.isOurs || mod.problem) return undefined;
  const back = t('To get the full hooks back, run "{0} --remove".', command);
  const unused = `installed, ${t('but not in use')}`;
  if (mod.unsuited) return { status: 'warn', detail: unused, cure: `${mod.unsuited} ${back}` };
  if (!isWorking(mod))
    return {
      status: 'warn',
      detail: mod.status,
      cure: `${describeLapse(mod)} ${t('Run "{0}".', command)} ${back}`,
    };
  if (!wasSilent(target, mod, hub)) return undefined;
  const cause = t(
    'The last turn of {0} ran without it, as under a policy or after a change in its API. Waits and ends still show, but tools do not. If that session is older than the mod, restart it.',
    target.agent.label,
  );
  return { status: 'warn', detail: unused, cure: `${cause} ${back}` };
}

/** A session from before the mod was written proves nothing. */
function wasSilent({ agent, project }: AgentStatus, mod: PartStatus, hub: AppStatus | undefined): boolean {
  const turn = hub?.modTurns?.findLast(
    (last) => last.agent === agent.id && (project === undefined || isSamePath(last.project, project)),
  );
  const writtenAt = statSync(mod.files.at(-1) ?? mod.file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
  return turn?.hadMod === false && turn.openedAt > writtenAt;
}
