import { agentLabel } from '../../agents/registry';
import { endedOnFailingTests } from '../../agents/sessions/view';
import { MINUTE, shortDuration, timeOfDay } from '../../pets/base/clock';
import { t } from '../../pets/base/l10n';
import { plainText } from '../../pets/base/plain-text';
import { isBusy, type Reaction } from '../../pets/reactions';
import type { ActorView, PillKind } from '../../webview/messages';
import type { Speaker } from '../hub/protocol';
import { type Row, type ShownRole, shownTimeOf } from '../window/model';

export function reactionWords(): Record<Reaction, string> {
  return {
    idle: t('Idle'),
    thinking: t('Thinking'),
    working: t('Working'),
    editing: t('Editing'),
    running: t('Running'),
    testing: t('Testing'),
    waiting: t('Waiting'),
    waving: t('Hello'),
    success: t('Done'),
    error: t('Error'),
    celebrating: t('Hooray'),
  };
}

export function whoOf({ agent, label }: Speaker): string {
  const name = plainText(agentLabel(agent), 40);
  return label === agent ? name : `${name} · ${label}`;
}

export function stateText(row: Row, now: number): string {
  const elapsed = now - shownTimeOf(row);
  if (row.noNewsSince !== undefined)
    return t('No news for {0} min', Math.max(1, Math.floor(elapsed / MINUTE)));
  return `${stateWord(row)} ${shortDuration(elapsed)}`.trim();
}

function stateWord(row: Row): string {
  if (row.suspended) return t('Suspended');
  if (endedOnFailingTests(row)) return t('Tests failed');
  return row.state ? reactionWords()[row.state] : t('Unknown');
}

/** The snooze ends within a day, so the time of day is enough. */
export function snoozeText(until: number): string {
  return t('Alerts snoozed until {0}', timeOfDay(until));
}

/** The state, then whatever else is worth knowing about a session. */
export function detailsOf(row: Row, now: number): string[] {
  const { subagents, tests, elsewhere } = row;
  return [
    stateText(row, now),
    subagents === 1 && t('1 subagent'),
    subagents > 1 && t('{0} subagents', subagents),
    tests && !endedOnFailingTests(row) && (tests === 'passed' ? t('tests passed') : t('tests failed')),
    elsewhere && t('in window {0}', plainText(elsewhere.name, 60)),
  ].filter((detail) => typeof detail === 'string');
}

function pillKind(state: Reaction): PillKind | undefined {
  if (state === 'waiting' || state === 'error') return state;
  if (state === 'success' || state === 'celebrating') return 'done';
  return isBusy(state) ? 'working' : undefined;
}

/** What stands in a pet's bubble, and what a screen reader says of it. */
export function bubbleOf(
  role: ShownRole,
  row: Row | undefined,
  now: number,
): Pick<ActorView, 'pill' | 'caption' | 'speaker' | 'message' | 'description'> {
  const { pet, state, others, message, isDemo } = role;
  const hasFailingTests = endedOnFailingTests({ state, tests: row?.tests });
  const label = hasFailingTests ? t('Tests failed') : reactionWords()[state];
  const kind = pillKind(hasFailingTests ? 'error' : state);
  const noNews = row?.noNewsSince !== undefined && state === 'idle' ? stateText(row, now) : undefined;
  const who = isDemo ? t('Demo') : row && whoOf(row) + (others > 0 ? ` (${t('+{0} busy', others)})` : '');
  // Words under a caption read as that session's, so anyone else's get their own name. A script speaks as the pet.
  const isCaptioned = role.speaker ? row !== undefined && role.speaker.session === row.key : !row;
  const speaker =
    message && !isCaptioned ? (role.speaker ? whoOf(role.speaker) : pet.displayName) : undefined;
  const said = speaker ? `${speaker}: ${message}` : message;
  return {
    pill: kind && { kind, label },
    caption: noNews ? `${who}: ${noNews}` : who,
    speaker,
    message,
    description: [`${pet.displayName}: ${noNews ?? label}`, who, said].filter(Boolean).join('. '),
  };
}
