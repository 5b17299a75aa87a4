import path from 'node:path';
import { HOUR, hasElapsed } from '../../pets/base/clock';
import { isSamePath } from '../../pets/base/paths';
import { cleanName } from './clean-name';
import { RUN_AGENT } from './event';
import type { Naming, NumberedName, Session, Sessions } from './types';

/** A name is chosen once and then kept, so that nothing that another session does can change it. */

/** Numbers start again after a night in which no session of that name has ended. */
const NAME_REST_MS = 8 * HOUR;
const REMEMBERED_STEMS = 200;

const spelled = ({ stem, number }: NumberedName): string => (number > 1 ? `${stem} #${number}` : stem);

const namesIn = (naming: Naming | undefined): NumberedName[] =>
  [naming?.chosen, naming?.automatic].filter((name) => name !== undefined);

export function labelOf({ naming, agent }: Session): string {
  const [name] = namesIn(naming);
  return name ? spelled(name) : agent;
}

function wantedName({ renamed, given, terminal }: Naming = {}): string | undefined {
  return renamed || given || terminal || undefined;
}

function isNamed({ naming }: Session): boolean {
  return naming?.chosen?.stem === wantedName(naming) && namesIn(naming).length > 0;
}

/** Names each session that has a row of its own, the oldest first. */
export function withLabels(state: Sessions, now: number): Sessions {
  const unnamed = Object.entries(state.live)
    .filter(([, session]) => !isNamed(session) && !(session.parent && session.parent in state.live))
    .sort(([, a], [, b]) => a.openedAt - b.openedAt);
  if (unnamed.length === 0) return state;
  const live = { ...state.live };
  const held = new Set(Object.values(live).flatMap(({ naming }) => namesIn(naming).map(spelled)));
  const nextFree = (stem: string): NumberedName => {
    const name = { stem, number: highestUsed(state, stem, now) + 1 };
    while (held.has(spelled(name)) || wasUsed(state, spelled(name), now)) name.number += 1;
    return name;
  };
  for (const [key, session] of unnamed) {
    const { chosen: _, automatic, ...naming } = session.naming ?? {};
    const wanted = wantedName(naming);
    // The user may give a name that another session had, as long as none shows it.
    const isShown = (label: string): boolean =>
      Object.entries(live).some(
        ([other, known]) => other !== key && known.naming && labelOf(known) === label,
      );
    const kept = automatic && !isShown(spelled(automatic)) ? automatic : undefined;
    const names = wanted
      ? { automatic, chosen: isShown(wanted) ? nextFree(wanted) : { stem: wanted, number: 1 } }
      : { automatic: kept ?? nextFree(stemFor(session, Object.values(live))) };
    live[key] = { ...session, naming: { ...naming, ...names } };
    for (const taken of namesIn(names)) held.add(spelled(taken));
  }
  return { ...state, live };
}

function highestUsed({ usedNames }: Sessions, stem: string, now: number): number {
  const used = usedNames.find((name) => name.stem === stem);
  return used && !hasElapsed(used.at, NAME_REST_MS, now) ? used.number : 0;
}

/** A folder or a branch may itself end in a number. */
function wasUsed(state: Sessions, label: string, now: number): boolean {
  const [, stem = label, number = 1] = /^(.*) #(\d+)$/.exec(label) ?? [];
  return highestUsed(state, label, now) > 0 || highestUsed(state, stem, now) >= Number(number);
}

function stemFor(session: Session, all: Session[]): string {
  const stem = cleanName(placeName(session, all));
  // Runs are counted apart, so that a script does not use up the agents' numbers.
  return stem && session.agent === RUN_AGENT ? `${stem} run` : stem || session.agent;
}

/** Sessions in one checkout share its branch, so a branch only tells two checkouts apart. */
function placeName({ project = '', checkout }: Session, all: Session[]): string {
  if (checkout?.worktree) return checkout.worktree;
  const folder = path.basename(project);
  const namesakes = all.filter(
    (other) => other.naming?.automatic?.stem === folder && !isSamePath(other.project ?? '', project),
  );
  if (namesakes.length === 0) return folder;
  const { branch = '' } = checkout ?? {};
  const tellsApart =
    !/^(?:main|master|)$/.test(branch) && namesakes.every((other) => other.checkout?.branch !== branch);
  return tellsApart ? branch : `${path.basename(path.dirname(project))}/${folder}`;
}

/** Keeps the numbers of a session that has ended from being given again. */
export function usedNamesAfter(
  state: Sessions,
  naming: Naming | undefined,
  now: number,
): Sessions['usedNames'] {
  return namesIn(naming)
    .reduce(
      (used, { stem, number }) => [
        ...used.filter((name) => name.stem !== stem),
        { stem, number: Math.max(number, highestUsed({ ...state, usedNames: used }, stem, now)), at: now },
      ],
      state.usedNames,
    )
    .slice(-REMEMBERED_STEMS);
}

/** For a session that comes back: its names, but for any that another holds by now. */
export function reclaimed({ live }: Sessions, naming: Naming): Naming {
  const held = Object.values(live).flatMap((other) => namesIn(other.naming).map(spelled));
  const ifFree = (name?: NumberedName): NumberedName | undefined =>
    name && !held.includes(spelled(name)) ? name : undefined;
  return { ...naming, automatic: ifFree(naming.automatic), chosen: ifFree(naming.chosen) };
}

/** The same session when nothing changes. */
export function withNaming(
  session: Session,
  field: 'renamed' | 'given' | 'terminal' | 'owner',
  value: string | undefined,
): Session {
  return (session.naming?.[field] ?? '') === (value ?? '')
    ? session
    : { ...session, naming: { ...session.naming, [field]: value || undefined } };
}

/** Some agents forget their name at a clear, which must not change it, so no name is no news. */
export function withGivenName(session: Session, name: string | undefined): Session {
  return withNaming(session, 'given', cleanName(name) || session.naming?.given);
}
