import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { PetError } from '../../pets/base/errors';
import { t } from '../../pets/base/l10n';
import { readConfigFile } from './config-file';
import { Drafts } from './drafts';
import type { Part, PartId, SetupContext } from './entries';
import { describeProblems } from './findings';
import { forgetParsedText } from './formats/json-document';
import { type Goal, inspectPart, type PartReport, type Plan, planParts } from './plan';
import { readConfig } from './read-config';
import { readReceipts } from './receipts';
import { partsAt, type SetupEnv, type SetupTarget } from './scope';

export interface SetupRequest extends SetupTarget, Goal {
  parts: PartId[];
  /** Undefined keeps the pet that the setup already names; null goes back to the default. */
  pet?: string | null;
}

export interface PartStatus extends PartReport {
  caveat?: string;
  /** Of installed hooks: the command that we would write for a prompt. */
  promptCommand?: string;
}

export function inspectTarget(env: SetupEnv, target: SetupTarget): PartStatus[] {
  return withDrafts(env, target, (context, drafts) =>
    partsAt(target).map((part) => {
      const found = inspectPart(part, context, drafts);
      const { pet } = found;
      // An entry that names a pet is compared with what we would write for that pet.
      const report = pet ? inspectPart(part, { ...context, pet }, drafts) : found;
      if (report.status !== 'installed') return report;
      return {
        ...report,
        caveat: part.caveat?.({ ...context, pet }),
        promptCommand: part.entries({ ...context, pet }).find((entry) => entry.kind === 'hooks')
          ?.promptCommand,
      };
    }),
  );
}

export function planSetup(env: SetupEnv, request: SetupRequest): Plan {
  return withDrafts(env, request, (context, drafts) => {
    const installedPet = (): string | undefined =>
      partsAt(request)
        .map((part) => inspectPart(part, context, drafts).pet)
        .find(Boolean);
    const pet = request.pet === undefined ? installedPet() : (request.pet ?? undefined);
    // One agent has one pet, so a new choice also reaches the parts that are already there.
    const petChanged = (part: Part): boolean => {
      const report =
        request.action === 'install' && request.pet !== undefined
          ? inspectPart(part, context, drafts)
          : undefined;
      return report?.isOurs === true && !report.problem && report.pet !== pet;
    };
    const parts = partsAt(request).filter((part) => request.parts.includes(part.id) || petChanged(part));
    return planParts(
      request.action === 'remove' ? parts.reverse() : parts,
      request,
      { ...context, pet },
      drafts,
    );
  });
}

export function requireUnblocked(env: SetupEnv, plan: Plan): void {
  if (plan.blockers.length === 0) return;
  const problems = describeProblems(env, plan.blockers);
  throw new PetError('setup_refused', [...problems, t('Nothing was changed.')].join('\n'));
}

function withDrafts<T>(
  { machine, bundles }: SetupEnv,
  { project, version, openFolders = [] }: SetupTarget,
  work: (context: SetupContext, drafts: Drafts) => T,
): T {
  const context: SetupContext = {
    machine,
    project,
    version,
    openFolders,
    exists: existsSync,
    readBundle: (name) => readFileSync(path.join(bundles, name), 'utf8'),
    readConfig,
  };
  try {
    return work(
      context,
      new Drafts((target) => readConfigFile(target, project), readReceipts(machine).memos),
    );
  } finally {
    forgetParsedText();
  }
}
