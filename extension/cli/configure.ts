import type { FileChange } from '../../agents/setup/drafts';
import { changeSetup, disconnectAll } from '../../agents/setup/flow';
import { previewOf, unifiedDiff } from '../../agents/setup/preview';
import type { SetupEnv } from '../../agents/setup/scope';
import type { SetupRequest } from '../../agents/setup/setup';
import { explainFallback } from '../../pets/ipc/protocol';
import { resolvePet } from '../../pets/store/store';
import { type ConfigureOptions, requestFrom } from './configure-request';
import { requireConsent, usageError } from './prompts';
import { cliEnv, projectFolder } from './setup-env';

export async function configure(options: ConfigureOptions): Promise<void> {
  const env = cliEnv();
  const consent = (changes: FileChange[]): Promise<boolean> => isAgreed(changes, options);
  if (options.all) {
    if (!options.remove) throw usageError('--all only works with --remove.');
    if (await disconnectAll(env, [projectFolder(options.cwd)], consent))
      console.log('No agent is connected any more.');
    return;
  }
  const request = await requestFrom(env, options);
  const done = await changeSetup(env, request, { consent });
  if (!done) return;
  const { changes, parts } = done;
  for (const change of changes) console.log(`${verbFor(change)} ${change.target.file}`);
  if (request.action === 'install') return reportInstall(env, request, changes.length > 0);
  for (const part of parts.filter(({ problem, isOurs }) => problem && !isOurs))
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
  { machine }: SetupEnv,
  { agent, project, pet, version }: SetupRequest,
  hasChanged: boolean,
): void {
  const where = project ? 'this project' : 'all your projects';
  console.log(
    hasChanged
      ? `${agent.label} is set up for ${where}. ${agent.setup.nextStep()}`
      : `${agent.label} is already set up for ${where}.`,
  );
  if (agent.setup.needsVersion && !version) {
    console.log(
      `Its version is unknown, so it got only what old versions accept. For the rest, put "${agent.command}" on PATH or give --command.`,
    );
  }
  const fallback = pet && explainFallback(resolvePet(machine, pet).fallbackReason);
  if (fallback) console.log(`For now the default pet stands in for "${pet}", because ${fallback}.`);
}
