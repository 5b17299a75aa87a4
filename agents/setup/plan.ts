import { namesLauncher } from '../launcher/commands';
import type { Drafts, FileChange } from './drafts';
import type { Entry, Part, PartId, SetupContext } from './entries';
import { formatOf } from './formats';
import { type EditContext, type Finding, type Status, Unusable } from './formats/format';
import { type Memo, take } from './memo';

export interface PartReport extends Finding {
  part: PartId;
  file: string;
}

export interface Plan {
  /** As found, before any change. */
  parts: PartReport[];
  /** When there is any, nothing may be written. */
  blockers: PartReport[];
  changes: FileChange[];
}

export interface Goal {
  action: 'install' | 'remove';
  force?: boolean;
}

const WORST_FIRST: Status[] = ['invalid', 'conflict', 'custom'];

/** Runs one step on one entry, turning a refusal into a finding. */
function attempt(part: Part, entry: Entry, step: () => Finding): PartReport {
  const where = { part: part.id, file: entry.target.file };
  try {
    return { ...where, ...step() };
  } catch (error) {
    if (!(error instanceof Unusable)) throw error;
    return { ...where, status: error.status, line: error.line, problem: error.message };
  }
}

function editContext(entry: Entry, context: SetupContext, drafts: Drafts): EditContext {
  return {
    memo: drafts.open(entry.target).memo,
    namesLauncher: (text) => namesLauncher(context.machine, text),
  };
}

function inspectEntry(part: Part, entry: Entry, context: SetupContext, drafts: Drafts): PartReport {
  return attempt(part, entry, () =>
    formatOf(entry).inspect(drafts.open(entry.target).text, entry, editContext(entry, context, drafts)),
  );
}

export function inspectPart(part: Part, context: SetupContext, drafts: Drafts): PartReport {
  const entries = part.entries(context);
  const reports = entries.flatMap((entry): PartReport[] => {
    const report = inspectEntry(part, entry, context, drafts);
    if (!entry.unwanted || report.problem) return [report];
    return report.isOurs ? [{ ...report, status: 'outdated' }] : [];
  });
  const [first] = reports;
  if (!first) return { part: part.id, file: entries[0]?.target.file ?? '', status: 'not-installed' };
  const isOurs = reports.some((report) => report.isOurs);
  const pet = reports.find((report) => report.pet)?.pet;
  const worst = WORST_FIRST.flatMap((status) => reports.filter((report) => report.status === status));
  const blocker = worst.find((report) => !report.replaceable) ?? worst[0];
  // Entries that only point to someone else's block are theirs too.
  if (blocker) return { ...blocker, pet, isOurs: blocker.status === 'custom' ? blocker.isOurs : isOurs };
  const isUniform = reports.every(({ status }) => status === first.status);
  return { ...first, pet, isOurs, status: isUniform ? first.status : 'outdated' };
}

/** The one plan behind status, preview, install and removal. It only changes drafts. */
export function planParts(parts: Part[], goal: Goal, context: SetupContext, drafts: Drafts): Plan {
  const reports: PartReport[] = [];
  const blockers: PartReport[] = [];
  for (const part of parts) {
    const report = inspectPart(part, context, drafts);
    reports.push(report);
    const isRemoval = goal.action === 'remove';
    if (report.problem && !(report.replaceable && (isRemoval || goal.force))) blockers.push(report);
    else if (isRemoval ? report.isOurs : report.status !== 'installed') {
      blockers.push(...editPart(part, goal, report, context, drafts).filter((edit) => edit.problem));
    }
  }
  return { parts: reports, blockers, changes: blockers.length > 0 ? [] : drafts.changes() };
}

function editPart(
  part: Part,
  goal: Goal,
  found: PartReport,
  context: SetupContext,
  drafts: Drafts,
): PartReport[] {
  const entries = part.entries(context);
  const partMemo: Memo = entries[0] ? drafts.open(entries[0].target).memo : {};
  return entries.map((entry) =>
    attempt(part, entry, () => {
      const { status, isOurs } = inspectEntry(part, entry, context, drafts);
      const edit = editContext(entry, context, drafts);
      // When a part is taken over, an entry that already reads like ours was still someone else's, and outlasts us.
      const borrowedKey = `borrowed:${entry.target.file}` as const;
      if (goal.action === 'remove' || entry.unwanted) {
        const isBorrowed = take(partMemo, borrowedKey) !== undefined;
        if (isOurs && !isBorrowed) drafts.edit(entry, (text) => formatOf(entry).remove(text, entry, edit));
      } else if (status !== 'installed') {
        drafts.edit(entry, (text) => formatOf(entry).install(text, entry, edit));
      } else if (found.status === 'custom') {
        partMemo[borrowedKey] = '';
      }
      return { status };
    }),
  );
}
