import { agentLabel } from '../../../agents/registry';
import { canResume } from '../../../agents/resuming';
import type { TurnRecord } from '../../../agents/sessions/turn-record';
import { endedOnFailingTests } from '../../../agents/sessions/view';
import { dayAndTime, exactDuration, timeOfDay } from '../../../pets/base/clock';
import { t } from '../../../pets/base/l10n';
import { printable } from '../../../pets/base/plain-text';
import { outcomeWord, quoted, reasonWords, turnFacts } from '../../history/turn-text';
import type { WindowModel } from '../../window/model';
import { agentNameAmong, shortSpeech } from '../wording';
import { changesLines, changesText, hasChanges } from './changes-text';
import { elementOf } from './elements';

/** The lines of the Sessions view that are about the past: a session's turns, and "Recent". */

/** The editor asks again for all that is unfolded at each change of any row. */
const MAX_LISTED_TURNS = 20;
const MAX_LISTED_SESSIONS = 50;

export interface PastLine {
  element: string;
  label: string;
  description?: string;
  icon: string;
  hover: string[];
  /** What its menu goes by. */
  marks: string[];
  children?: () => PastLine[];
}

type Source = Pick<WindowModel, 'past' | 'rows' | 'view' | 'settings'>;

/** The last turn of each session that no longer runs, newest first. */
export function endedSessions({ past, rows, view }: Source): [key: string, last: TurnRecord][] {
  const running = new Set([...rows.map(({ key }) => key), ...(view.unlisted ?? [])]);
  return [...past.turns].flatMap(([key, [last]]) => (last && !running.has(key) ? [[key, last]] : []));
}

export function recentLine(source: Source, now: number): PastLine | undefined {
  const ended = endedSessions(source);
  if (ended.length === 0) return undefined;
  const shown = ended.slice(0, MAX_LISTED_SESSIONS);
  const lasts = shown.map(([, last]) => last);
  return {
    element: elementOf('recent'),
    label: t('Recent'),
    description: String(ended.length),
    icon: 'history',
    hover: [t('Sessions that have ended or long been quiet, from every window')],
    marks: ['recent'],
    children: () => [
      ...shown.map(([key, last]) => endedLine(source, key, last, now, agentNameAmong(lasts, last))),
      ...moreLine('', ended.length - MAX_LISTED_SESSIONS),
    ],
  };
}

export function endedText(
  { past, settings }: Source,
  last: TurnRecord,
  now: number,
  agentName?: string,
): string {
  return [
    `${outcomeWord(last)} ${dayAndTime(last.endedAt ?? last.startedAt, now)}`,
    agentName,
    settings.speech && last.said && quoted(shortSpeech(last.said)),
    changesText(past.reviews.get(last.id)),
  ]
    .filter(Boolean)
    .join(' · ');
}

function endedLine(source: Source, key: string, last: TurnRecord, now: number, agentName?: string): PastLine {
  const { label, agent, branch, cwd } = last;
  return {
    element: elementOf('ended', key),
    label: printable(label),
    description: endedText(source, last, now, agentName),
    icon: iconOf(last),
    hover: [
      label,
      t('Agent: {0}', agentLabel(agent)),
      ...(branch ? [t('Branch: {0}', branch)] : []),
      ...(cwd ? [t('Folder: {0}', cwd)] : []),
      ...turnHover(source, last, now),
      ...(source.view.forgotten?.includes(key) ? [t('It has only been quiet, and may still be open.')] : []),
    ],
    marks: ['ended', ...(canResume(last) ? ['resumable'] : []), ...reviewMarks(source, last)],
    children: () => turnLines(source, key, now),
  };
}

/** Those that are over. The row itself tells of the one that runs. */
export function pastTurnsOf({ past }: Source, key: string): TurnRecord[] {
  return (past.turns.get(key) ?? []).filter(({ outcome }) => outcome);
}

export function turnLines(source: Source, key: string, now: number): PastLine[] {
  const turns = pastTurnsOf(source, key);
  const lines = turns.slice(0, MAX_LISTED_TURNS).flatMap((turn): PastLine[] => {
    const { id, startedAt, said } = turn;
    const line = {
      element: elementOf('turn', id),
      label: dayAndTime(startedAt, now),
      description: [...turnFacts(turn), changesText(source.past.reviews.get(id)) ?? []].flat().join(' · '),
      icon: iconOf(turn),
      hover: turnHover(source, turn, now),
      marks: ['turn', ...reviewMarks(source, turn)],
    };
    if (!said || !source.settings.speech) return [line];
    // On a line of its own, since a sidebar has no room for it after the rest.
    return [
      line,
      { element: elementOf('said', id), label: quoted(said), icon: 'blank', hover: [said], marks: [] },
    ];
  });
  return [...lines, ...moreLine(key, turns.length - MAX_LISTED_TURNS)];
}

function moreLine(key: string, count: number): PastLine[] {
  const hover = [t('"openpets history" lists them all.')];
  const label = t('{0} earlier', count);
  return count > 0
    ? [{ element: elementOf('more', key), label, description: hover[0], icon: 'ellipsis', hover, marks: [] }]
    : [];
}

function reviewMarks({ past }: Source, { id }: TurnRecord): string[] {
  return hasChanges(past.reviews.get(id)) ? ['changed'] : [];
}

function iconOf({ outcome, tests }: TurnRecord): string {
  if (outcome === 'error' || endedOnFailingTests({ state: outcome, tests })) return 'error';
  if (outcome === 'success') return 'check';
  return outcome === 'interrupted' ? 'circle-slash' : 'question';
}

function turnHover({ past, settings }: Source, turn: TurnRecord, now: number): string[] {
  const { id, startedAt, waits, said } = turn;
  return [
    t('Started: {0}', dayAndTime(startedAt, now)),
    turnFacts(turn).join(' · '),
    ...waits.map(({ reason, at, ms }) =>
      t(
        '{0} at {1}: waited {2}',
        reason ? reasonWords()[reason] : t('Wait'),
        timeOfDay(at),
        exactDuration(ms),
      ),
    ),
    ...changesLines(past.reviews.get(id)),
    ...(settings.speech && said ? [t('Said: {0}', said)] : []),
  ];
}
