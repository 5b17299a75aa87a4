import { existsSync } from 'node:fs';
import { PetError } from '../../pets/base/errors';
import { t } from '../../pets/base/l10n';
import type { Machine } from '../../pets/base/machine';
import { problemAt } from '../../pets/base/plain-text';
import { readSmallFile } from '../../pets/base/small-file';
import { backupsFolder } from './backups';
import { isSameOwner, type Owner } from './claims';
import type { FileChange } from './drafts';
import {
  describeDamage,
  describeProblem,
  describeProblems,
  isVital,
  lossWithout,
  partName,
  setupName,
  switchOf,
} from './findings';
import { isPassedOver, type PartReport } from './plan';
import { type Receipts, readReceipts } from './receipts';
import type { SetupEnv } from './scope';
import type { Plan, SetupRequest } from './setup';

/** What a change did, and where that is less than the user asked for. */
export interface Outcome {
  changes: FileChange[];
  /** Those that were done, as they were found. */
  parts: PartReport[];
  skipped: PartReport[];
  /** Whole sentences, to follow the report of success. */
  notes: string[];
}

/** Whether all that was asked for will work once the user has taken the agent's usual next step. */
export function isComplete({ parts, skipped }: Outcome): boolean {
  return skipped.length === 0 && !parts.some(switchOf);
}

/** Of an install: a setup that only shares another's entries is new although no file changes. */
export function isNews({ changes, parts }: Outcome): boolean {
  return changes.length > 0 || parts.some((part) => part.status !== 'installed' && !isPassedOver(part));
}

export function installNotes(
  env: SetupEnv,
  requests: SetupRequest[],
  plan: Plan,
  skipped: PartReport[],
): string[] {
  const unversioned = requests.filter(
    ({ agent, version }) =>
      agent.setup.needsVersion &&
      !version &&
      plan.parts.some((report) => report.agent === agent.id && report.part === 'hooks' && !report.isOurs),
  );
  const notes = [
    ...requests.flatMap(({ agent }) =>
      skippedNote(
        env,
        agent.label,
        skipped.filter((report) => report.agent === agent.id),
      ),
    ),
    ...plan.parts.flatMap((report) => {
      const off = switchOf(report);
      return off ? `${lossWithout(report)} ${problemAt(off)}` : [];
    }),
    ...plan.parts.flatMap((report) =>
      report.unsuited && !unversioned.some(({ agent }) => agent.id === report.agent)
        ? `${t('Left out: {0}.', partName(report.part))} ${report.unsuited} ${lossWithout(report)}`
        : [],
    ),
    ...unversioned.map(({ agent }) =>
      env.isEditor
        ? t(
            'The version of {0} is unknown, so it got only what old versions accept. For the rest, name its program in the setting "openpets.agentCommands", then repair it.',
            agent.label,
          )
        : t(
            'Its version is unknown, so it got only what old versions accept. For the rest, put "{0}" on PATH or give --command.',
            agent.command,
          ),
    ),
  ];
  return [...new Set(notes)];
}

function skippedNote(env: SetupEnv, agent: string, skipped: PartReport[]): string[] {
  if (skipped.length === 0) return [];
  const names = new Set(skipped.map(({ part }) => partName(part)));
  const losses = skipped.some(({ part }) => isVital(part))
    ? skipped.filter(({ part }) => isVital(part))
    : skipped;
  const sentences = [
    t('Skipped for {0}: {1}.', agent, [...names].join(', ')),
    ...losses.map(lossWithout),
    ...describeProblems(env, skipped),
  ];
  return [[...new Set(sentences)].join(' ')];
}

/** `receipts` are those from before the removal. */
export function removalNotes(
  env: SetupEnv,
  receipts: Receipts,
  plans: Plan[],
  skipped: PartReport[],
): string[] {
  const parts = plans.flatMap((plan) => plan.parts);
  const claims = plans.at(-1)?.claims ?? [];
  const isStillSetUp = (owner: Owner): boolean => claims.some((claim) => isSameOwner(claim, owner));
  const unrecorded = plans
    .flatMap(({ changes }) => changes)
    .filter(({ realPath, after }) => after && !(realPath in receipts.memos))
    .map(({ target }) => target.file);
  const notes = [
    ...skipped.map(
      (report) => `${t('Still there: {0}.', partName(report.part))} ${describeProblem(env, report)}`,
    ),
    ...parts.flatMap((report) => {
      if (report.isOurs && report.sharedWith && isStillSetUp(report.sharedWith))
        return t('Kept for {0}, which uses it too: {1}', setupName(report.sharedWith), report.file);
      const isTheirs = !report.isOurs && (report.problem || report.status === 'installed');
      return isTheirs ? t('Left alone, as it is not ours: {0}', report.file) : [];
    }),
    ...(unrecorded.length > 0
      ? [
          t(
            'There is no receipt for {0}. Our entries are out, but anything that setup had replaced there is not back, and a file that it made may be left empty. Earlier copies are in {1}.',
            unrecorded.join(', '),
            backupsFolder(env.machine),
          ),
        ]
      : []),
  ];
  return [...new Set(notes)];
}

/** With damaged receipts a removal goes as far as it can, but nobody can tell that it is complete. */
export function requireFullyUndone({ damage }: Receipts, notes: string[]): void {
  if (!damage) return;
  const doubt = t(
    'It was left as it is, and what it still tells was undone. A project that it no longer names is still connected. Once it is corrected, disconnect again.',
  );
  const lines = [t('The removal may be incomplete.'), describeDamage(damage), doubt, ...new Set(notes)];
  throw new PetError('setup_refused', lines.join('\n'));
}

/** Entries that remain after everything was removed lie in a config folder that a variable had chosen. */
export function claimsElsewhere(machine: Machine): string[] {
  const files = new Set(readReceipts(machine).claims?.map(({ file }) => file));
  return [...files]
    .filter((file) => readSmallFile(file, 1024 * 1024)?.includes('openpets') ?? existsSync(file))
    .map((file) =>
      t(
        '{0}: This is in another config folder. Remove it with the same environment variables as it was set up with.',
        file,
      ),
    );
}
