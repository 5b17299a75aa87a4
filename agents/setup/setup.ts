import { PetError } from '../../pets/base/errors';
import { t } from '../../pets/base/l10n';
import type { FileChange } from './drafts';
import { earlierClaims } from './earlier-setups';
import type { Part, PartId, PromptHook } from './entries';
import { describeDamage, describeProblems, isSetUp, isWorking } from './findings';
import {
  type Goal,
  inspectPart,
  isPassedOver,
  type PartReport,
  planPart,
  type Site,
  withOwnPet,
  withPet,
} from './plan';
import { type Claim, type Receipts, readReceipts, receiptsFile } from './receipts';
import { partsAt, type SetupEnv, type SetupTarget } from './scope';
import { obstacleTo, withSites } from './sites';

export interface SetupRequest extends SetupTarget, Goal {
  parts: PartId[];
  /** Parts that the user does not want, so that their absence is no fault. */
  declined?: PartId[];
  /** Parts that must not be touched, because something is in their way. */
  skipped?: PartId[];
  /** Undefined keeps the agent's pet; null goes back to the default. */
  pet?: string | null;
}

export interface Plan {
  /** As found, before any change. */
  parts: PartReport[];
  /** When there is any, nothing may be written. */
  blockers: PartReport[];
  changes: FileChange[];
  /** As they will be. */
  claims: Claim[];
  /** Every file that was looked at. */
  realPaths: string[];
}

export interface PartStatus extends PartReport {
  /** All that the part would be in. */
  files: string[];
  /** Of installed hooks: what we would write for a prompt, in each file. */
  prompts?: PromptHook[];
}

export function currentReceipts(env: SetupEnv): Receipts {
  env.onRead?.(receiptsFile(env.machine));
  const receipts = readReceipts(env.machine);
  return { ...receipts, claims: receipts.claims ?? earlierClaims(env, receipts).claims };
}

/** The parts of each target, in the same order. */
export function inspectTargets(env: SetupEnv, targets: SetupTarget[]): PartStatus[][] {
  return withSites(env, currentReceipts(env), targets, (sites) =>
    sites.map((site) => partsAt(site.target).map((part) => statusOf(part, withOwnPet(part, site)))),
  );
}

function statusOf(part: Part, site: Site): PartStatus {
  const report = inspectPart(part, site);
  const entries = part.entries(site.context).filter(({ unwanted }) => !unwanted);
  const files = [...new Set(entries.map(({ target }) => target.file))];
  if (!isWorking(report)) return { ...report, files };
  const hooks = entries.flatMap((entry) => {
    if (entry.kind === 'hooks' && entry.earlier && report.isEarlier) return entry.earlier.prompt;
    return 'prompt' in entry ? entry.prompt : [];
  });
  const prompts = [...new Map(hooks.map((hook) => [JSON.stringify(hook), hook])).values()];
  return { ...report, files, obstacle: obstacleTo(part, site), prompts };
}

/** One plan for all the requests, each of which builds on those before it. */
export function planSetup(env: SetupEnv, requests: SetupRequest[], receipts = currentReceipts(env)): Plan {
  if (receipts.damage && (receipts.damage.isNewer || requests.some(({ action }) => action === 'install')))
    throw refusal([describeDamage(receipts.damage)]);
  return withSites(env, receipts, requests, (sites, drafts, claims) => {
    const planned = sites.flatMap((site) => planRequest(site.target, site));
    const blockers = planned.flatMap((part) => part.blockers);
    return {
      parts: planned.map(({ found }) => found),
      blockers,
      changes: blockers.length > 0 ? [] : drafts.changes(),
      claims: claims.all,
      realPaths: drafts.realPaths,
    };
  });
}

function planRequest(request: SetupRequest, site: Site): ReturnType<typeof planPart>[] {
  const isInstall = request.action === 'install';
  const parts = partsAt(request).filter(({ id }) => !request.skipped?.includes(id));
  return (isInstall ? parts : parts.reverse()).flatMap((part) => {
    if (request.declined?.includes(part.id) && inspectPart(part, site).status === 'missing')
      site.claims.drop(site.owner, part.id, part.entries(site.context));
    const isAsked = request.parts.includes(part.id);
    if (!isInstall) return isAsked ? [planWithShaped(part, request, site)] : [];
    if (!isAsked && request.pet === undefined) return [];
    const present = inspectPart(part, site);
    const pet = petToWrite(request, part, present);
    // A new pet also reaches the parts that are already there.
    if (!isAsked && (!present.isOurs || present.problem || present.pet === pet)) return [];
    const { found, blockers } = planWithShaped(part, request, withPet(site, pet));
    return [{ found: { ...found, obstacle: obstacleTo(part, site) }, blockers }];
  });
}

/** The hooks follow the mod's coming and going, although the request does not name them. */
function planWithShaped(part: Part, request: SetupRequest, site: Site): ReturnType<typeof planPart> {
  const { found, blockers } = planPart(part, request, site);
  const handled = [...request.parts, ...(request.skipped ?? [])];
  const shaped = partsAt(request).find(({ id }) => id === part.shapes && !handled.includes(id));
  const isIdle = request.action === 'remove' ? !isSetUp(found) : isPassedOver(found);
  const present = shaped && !isIdle ? inspectPart(shaped, site) : undefined;
  if (!shaped || !present?.isOurs || present.problem) return { found, blockers };
  const after = planPart(shaped, { action: 'install' }, withPet(site, present.pet));
  return { found, blockers: [...blockers, ...after.blockers] };
}

/**
 * The choice of a pet is a preference. Hooks and plugins are not rewritten for it: Codex would revoke its trust. A
 * server names it, since it cannot always tell which project it serves, unless it serves two setups.
 */
function petToWrite({ pet }: SetupRequest, part: Part, present: PartReport): string | undefined {
  if (pet === null || (part.id === 'mcp' && present.sharedWith)) return undefined;
  return part.id === 'mcp' ? (pet ?? present.pet) : present.pet;
}

export function requireUnblocked(env: SetupEnv, plan: Plan): void {
  if (plan.blockers.length > 0) throw refusal(describeProblems(env, plan.blockers));
}

function refusal(problems: string[]): PetError {
  return new PetError('setup_refused', [...problems, t('Nothing was changed.')].join('\n'));
}
