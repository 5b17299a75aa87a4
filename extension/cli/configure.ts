import { syncPowerShellEntry } from '../../agents/launcher/powershell-entry';
import type { FileChange } from '../../agents/setup/drafts';
import { isSetUp } from '../../agents/setup/findings';
import { changeSetup, disconnectAll } from '../../agents/setup/flow';
import { isComplete, isNews, type Outcome } from '../../agents/setup/outcome';
import { isPassedOver } from '../../agents/setup/plan';
import { previewOf, unifiedDiff } from '../../agents/setup/preview';
import type { SetupEnv } from '../../agents/setup/scope';
import type { SetupRequest } from '../../agents/setup/setup';
import { explainFallback } from '../../pets/ipc/explanations';
import { choicesIn, chosenPet } from '../../pets/store/choices';
import { readPreferences } from '../../pets/store/preferences';
import { resolvePet } from '../../pets/store/store';
import { type ConfigureOptions, requestFrom } from './configure-request';
import { print } from './output';
import { tellEditor } from './pets';
import { requireConsent, usageError } from './prompts';
import { cliEnv, projectFolder } from './setup-env';

export async function configure(options: ConfigureOptions): Promise<void> {
  const env = cliEnv();
  const consent = (changes: FileChange[], problems: string[] = []): Promise<boolean> =>
    isAgreed(changes, problems, options);
  if (options.all) {
    if (!options.remove) throw usageError('--all only works with --remove.');
    const notes = await disconnectAll(env, [projectFolder(options.cwd)], consent);
    if (notes) print('No agent is connected any more.', ...notes);
    return;
  }
  const request = await requestFrom(env, options);
  const outcome = await changeSetup(env, [request], { consent });
  if (!outcome) return;
  if (request.action === 'install') await syncPowerShellEntry(env);
  if (request.pet !== undefined) await tellEditor();
  print(
    ...outcome.changes.map((change) => `${verbFor(change)} ${change.target.file}`),
    request.action === 'install' ? installed(request, outcome) : removed(request, outcome),
    ...outcome.notes,
    ...(request.action === 'install' ? petNotes(env, request) : []),
  );
}

function verbFor({ before, after }: FileChange): string {
  return !before ? 'Created' : after ? 'Updated' : 'Deleted';
}

/** Shows the changes unless `--yes` was given, and is false for a dry run. */
async function isAgreed(
  changes: FileChange[],
  problems: string[],
  { dryRun, yes }: ConfigureOptions,
): Promise<boolean> {
  if (dryRun || !yes) for (const change of changes) console.log(unifiedDiff(previewOf(change)));
  if ((dryRun || !yes) && problems.length > 0) print('These are in the way of the rest:', ...problems);
  if (dryRun)
    print(changes.length > 0 ? 'Dry run: nothing was written.' : 'Dry run: there is nothing to change.');
  else if (changes.length > 0) await requireConsent('Write these changes?', yes);
  return !dryRun;
}

function installed({ agent, project }: SetupRequest, outcome: Outcome): string {
  const where = project ? 'this project' : 'all your projects';
  if (outcome.changes.length === 0 && outcome.parts.every(isPassedOver)) return 'Nothing was changed.';
  if (!isComplete(outcome)) return `${agent.label} has its entries for ${where}, but will not use them all.`;
  return isNews(outcome)
    ? `${agent.label} is set up for ${where}. ${agent.setup.nextStep()}`
    : `${agent.label} is already set up for ${where}.`;
}

function removed({ agent, project }: SetupRequest, { parts }: Outcome): string {
  return parts.some(isSetUp)
    ? `Removed from ${agent.label}.`
    : `Nothing of ours was there to remove${project ? '. For the global setup, add --global' : ''}.`;
}

function petNotes({ machine }: SetupEnv, { agent, project, pet }: SetupRequest): string[] {
  if (pet === undefined) return [];
  const preferences = readPreferences(machine);
  const chosen = chosenPet(preferences, agent.id, project);
  const { pet: shown, fallbackReason } = resolvePet(machine, chosen);
  const fallback = chosen && explainFallback(fallbackReason);
  const narrower = choicesIn(preferences).filter(
    (choice) => !project && choice.folder && choice.pet !== chosen && (choice.agent ?? agent.id) === agent.id,
  );
  return [
    fallback
      ? `For now the default pet stands in for "${chosen}", because ${fallback}.`
      : `Its pet is ${shown.displayName}.`,
    ...narrower.map(
      (choice) => `In ${choice.folder} it keeps "${choice.pet}", which was chosen for that folder.`,
    ),
  ];
}
