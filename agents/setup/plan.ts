import { problemAt } from '../../pets/base/plain-text';
import { namesLauncher } from '../launcher/commands';
import type { Claims, Owner } from './claims';
import type { Drafts } from './drafts';
import type { Entry, Obstacle, Part, PartId, SetupContext } from './entries';
import { formatOf } from './formats';
import { type EditContext, type Finding, type Status, Unusable } from './formats/format';
import { type Memo, take } from './memo';

export interface PartReport extends Finding, Owner {
  part: PartId;
  file: string;
  /** The user connected this part, whatever has become of it. */
  isClaimed?: boolean;
  /** Another setup that has one of its entries too. */
  sharedWith?: Owner;
  obstacle?: Obstacle;
  /** Why this part is of no use here. */
  unsuited?: string;
}

export interface Goal {
  action: 'install' | 'remove';
  force?: boolean;
}

/** One setup, and what it shares with all others of the same plan. */
export interface Site {
  owner: Owner;
  context: SetupContext;
  drafts: Drafts;
  claims: Claims;
  /** Another setup that has this very entry. */
  otherUser(entry: Entry): Owner | undefined;
  /** This setup has it too, although no claim says so. */
  isUnrecordedUser(entry: Entry): boolean;
}

const WORST_FIRST: Status[] = ['invalid', 'conflict', 'custom'];

/** Runs one step on one entry, turning a refusal into a finding. */
function attempt(
  part: Part,
  entry: Entry,
  { owner, context, drafts }: Site,
  step: (text: string, edit: EditContext) => Finding,
): PartReport {
  const where = { ...owner, part: part.id, file: entry.target.file };
  const explained = (work: () => Finding): Finding => {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof Unusable)) throw error;
      return { status: error.status, line: error.line, problem: error.message };
    }
  };
  const finding = explained(() => {
    const { text, memo, excerpt } = drafts.open(entry.target, owner.project);
    const found = explained(() =>
      step(text, { memo, namesLauncher: (line) => namesLauncher(context.machine, line) }),
    );
    return found.line && excerpt ? { ...found, line: excerpt.lineInFile(text, found.line) } : found;
  });
  return { ...where, ...finding };
}

function inspectEntry(part: Part, entry: Entry, site: Site): PartReport {
  return attempt(part, entry, site, (text, edit) => formatOf(entry).inspect(text, entry, edit));
}

/** An entry that names a pet is compared with what we would write for that pet. */
export function withOwnPet(part: Part, site: Site): Site {
  return withPet(site, inspectPart(part, site).pet);
}

export function withPet(site: Site, pet: string | undefined): Site {
  return { ...site, context: { ...site.context, pet } };
}

export function inspectPart(part: Part, site: Site): PartReport {
  const { owner, claims } = site;
  const entries = part.entries(site.context);
  const isClaimed = claims.has(owner, part.id, entries);
  const reports = entries.flatMap((entry): PartReport[] => {
    const report = inspectEntry(part, entry, site);
    const sharedWith = report.isOurs ? site.otherUser(entry) : undefined;
    if (!entry.unwanted || (report.problem && !report.replaceable)) return [{ ...report, sharedWith }];
    // Where ours does not belong, someone else's entry is not in our way.
    return report.isOurs && !sharedWith
      ? [{ ...report, status: report.problem ? report.status : 'outdated' }]
      : [];
  });
  // What only others have connected is theirs, although this agent would find it too.
  const sharedWith = reports.find((report) => report.sharedWith)?.sharedWith;
  const isOthers =
    sharedWith &&
    !isClaimed &&
    !entries.some(site.isUnrecordedUser) &&
    reports.every((report) => report.sharedWith ?? (!report.isOurs && !report.problem));
  const absent: PartReport = {
    ...owner,
    part: part.id,
    file: entries[0]?.target.file ?? '',
    status: 'not-installed',
  };
  const unsuited = part.unsuited?.(site.context);
  const report = { ...((!isOthers && summaryOf(reports)) || absent), sharedWith, isClaimed, unsuited };
  // The part that it shapes can do its work, so what is in its way is in the way of nothing else.
  const hindrance = part.shapes && !isClaimed && !report.isOurs && hindranceTo(entries, report, site);
  if (hindrance) return { ...absent, isClaimed, unsuited: unsuited ?? hindrance };
  // A project needs no part of its own beside a global one, and its folder may be a new one at an old path.
  const isNeeded = owner.project === undefined || !claims.hasGlobally(owner, part.id);
  return report.status === 'not-installed' && isClaimed && isNeeded
    ? { ...report, status: 'missing' }
    : report;
}

function hindranceTo(entries: Entry[], report: PartReport, { drafts, owner }: Site): string | undefined {
  if (report.problem) return problemAt(report);
  const refused = entries
    .map(({ target }) => drafts.open(target, owner.project))
    .find(({ refusal }) => refusal);
  return refused && problemAt({ file: refused.target.file, problem: refused.refusal });
}

function summaryOf(reports: PartReport[]): PartReport | undefined {
  const [first] = reports;
  if (!first) return undefined;
  const isOurs = reports.some((report) => report.isOurs);
  const pet = reports.find((report) => report.pet)?.pet;
  const worst = WORST_FIRST.flatMap((status) => reports.filter((report) => report.status === status));
  const blocker = worst.find((report) => !report.replaceable) ?? worst[0];
  // Entries that only point to someone else's block are theirs too.
  if (blocker) return { ...blocker, pet, isOurs: blocker.status === 'custom' ? blocker.isOurs : isOurs };
  const isUniform = reports.every(({ status }) => status === first.status);
  const lapsed = reports.filter(({ status }) => status !== 'installed');
  const lacking = lapsed.find(({ stillWorks }) => !stillWorks) ?? lapsed[0] ?? first;
  return { ...lacking, pet, isOurs, status: isUniform || !isOurs ? lacking.status : 'outdated' };
}

/** It is not there, and will not be added. */
export const isPassedOver = ({ status, unsuited }: PartReport): boolean =>
  status === 'not-installed' && unsuited !== undefined;

/** The one plan behind preview, install and removal. It only changes drafts and claims. */
export function planPart(part: Part, goal: Goal, site: Site): { found: PartReport; blockers: PartReport[] } {
  const found = inspectPart(part, site);
  const isRemoval = goal.action === 'remove';
  if (isPassedOver(found)) return { found, blockers: [] };
  if (found.problem && !(found.replaceable && (isRemoval || goal.force))) return { found, blockers: [found] };
  const needsEdits = isRemoval ? found.isOurs : found.status !== 'installed';
  const blockers = needsEdits
    ? editPart(part, goal, found, site).flatMap((edit) =>
        edit.problem ? { ...edit, isOurs: found.isOurs } : [],
      )
    : [];
  const { owner, context, claims } = site;
  if (isRemoval) claims.drop(owner, part.id, part.entries(context));
  else claims.add(owner, part.id, part.entries(context), context.repository);
  return { found, blockers };
}

function editPart(part: Part, goal: Goal, found: PartReport, site: Site): PartReport[] {
  const { owner, drafts } = site;
  const entries = part.entries(site.context);
  const partMemo: Memo = entries[0] ? drafts.open(entries[0].target, owner.project).memo : {};
  return entries.map((entry) =>
    attempt(part, entry, site, (_, edit) => {
      const { status, isOurs } = inspectEntry(part, entry, site);
      // When a part is taken over, an entry that already reads like ours was still someone else's, and outlasts us.
      const borrowedKey = `borrowed:${entry.target.file}` as const;
      if (goal.action === 'remove' || entry.unwanted) {
        const mustStay = take(partMemo, borrowedKey) !== undefined || (isOurs && site.otherUser(entry));
        if (isOurs && !mustStay)
          drafts.edit(entry, owner.project, (text) => formatOf(entry).remove(text, entry, edit));
      } else if (status !== 'installed') {
        drafts.edit(entry, owner.project, (text) => formatOf(entry).install(text, entry, edit));
      } else if (found.status === 'custom') {
        partMemo[borrowedKey] = '';
      }
      return { status };
    }),
  );
}
