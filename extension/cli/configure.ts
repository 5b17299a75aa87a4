import { installRuntime } from '../../agents/launcher/runtime';
import { applySetup } from '../../agents/setup/apply';
import { applyRemovals, findRemovals } from '../../agents/setup/disconnect-all';
import type { FileChange } from '../../agents/setup/drafts';
import { previewOf, unifiedDiff } from '../../agents/setup/preview';
import { type Host, planSetup, requireUnblocked, type SetupRequest } from '../../agents/setup/setup';
import { PetError } from '../../pets/errors';
import { FALLBACK_EXPLANATIONS } from '../../pets/ipc/protocol';
import { resolvePet } from '../../pets/store';
import { type ConfigureOptions, requestFrom } from './configure-request';
import { cliHost, projectFolder } from './host';
import { requireConsent, usageError } from './prompts';

export async function configure(options: ConfigureOptions): Promise<void> {
  const host = cliHost();
  if (options.all) return disconnectAll(host, options);
  const request = await requestFrom(host, options);
  const plan = planSetup(host, request);
  requireUnblocked(plan);
  if (!(await isAgreed(plan.changes, options))) return;

  if (request.action === 'install')
    await installRuntime(host.machine, {
      bundles: host.bundles,
      executable: process.execPath,
      isEditor: false,
    });
  const { changes, parts } = await applySetup(host, request);
  for (const change of changes) console.log(`${verbFor(change)} ${change.target.file}`);
  if (request.action === 'install') return reportInstall(host, request, changes.length > 0);
  for (const part of parts.filter(({ problem, ours }) => problem && !ours))
    console.log(`Left alone, as it is not ours: ${part.file}`);
  console.log(
    changes.length > 0
      ? `Removed from ${request.agent.label}.`
      : `Nothing of ours was there to remove${request.project ? '. For the global setup, add --global' : ''}.`,
  );
}

function verbFor({ before, after }: FileChange): string {
  return !before ? 'Created' : after ? 'Updated' : 'Deleted';
}

/** Shows the changes unless `--yes` was given, and is false for a dry run. */
async function isAgreed(changes: FileChange[], { dryRun, yes }: ConfigureOptions): Promise<boolean> {
  if (dryRun || !yes) for (const change of changes) console.log(unifiedDiff(previewOf(change)));
  if (dryRun)
    console.log(
      changes.length > 0 ? 'Dry run: nothing was written.' : 'Dry run: there is nothing to change.',
    );
  else if (changes.length > 0) await requireConsent('Write these changes?', yes);
  return !dryRun;
}

function reportInstall(
  { machine }: Host,
  { agent, project, pet, version }: SetupRequest,
  hasChanged: boolean,
): void {
  const where = project ? 'this project' : 'all your projects';
  console.log(
    hasChanged
      ? `${agent.label} is set up for ${where}. ${agent.setup.nextStep}`
      : `${agent.label} is already set up for ${where}.`,
  );
  if (agent.setup.needsVersion && !version) {
    console.log(
      `Its version is unknown, so it got only what old versions accept. For the rest, put "${agent.command}" on PATH or give --command.`,
    );
  }
  const fallback = pet && FALLBACK_EXPLANATIONS[resolvePet(machine, pet).fallbackReason ?? ''];
  if (fallback) console.log(`For now the default pet stands in for "${pet}", because ${fallback}.`);
}

async function disconnectAll(host: Host, options: ConfigureOptions): Promise<void> {
  if (!options.remove) throw usageError('--all only works with --remove.');
  const removals = findRemovals(host, [projectFolder(options.cwd)]);
  if (
    !(await isAgreed(
      removals.requests.flatMap((request) => planSetup(host, request).changes),
      options,
    ))
  )
    return;
  const problems = await applyRemovals(host, removals);
  if (problems.length > 0)
    throw new PetError('setup_refused', ['Some entries could not be removed.', ...problems].join('\n'));
  console.log('No agent is connected any more.');
}
