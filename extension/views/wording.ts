import { agentLabel } from '../../agents/registry';
import { RUN_AGENT } from '../../agents/sessions/event';
import { endedOnFailingTests } from '../../agents/sessions/view';
import { MINUTE, shortDuration, timeOfDay } from '../../pets/base/clock';
import { t } from '../../pets/base/l10n';
import { plainText } from '../../pets/base/plain-text';
import { isBusy, type Reaction } from '../../pets/reactions';
import type { ActorView, PillKind } from '../../webview/stage/messages';
import { reasonWords } from '../history/turn-text';
import type { Speaker } from '../hub/protocol';
import { type Row, type ShownRole, shownTimeOf } from '../window/model';

const MAX_SPEECH_SHOWN = 60;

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

/** A list names each row's agent only while it holds several. A script's row has "run" in its name. */
export function agentNameAmong(rows: Speaker[], { agent, label }: Speaker): string | undefined {
  const isMixed = rows.some((row) => row.agent !== agent && row.agent !== RUN_AGENT);
  return isMixed && agent !== RUN_AGENT && label !== agent ? plainText(agentLabel(agent), 40) : undefined;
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
  if (row.reason) return reasonWords()[row.reason];
  return row.state ? reactionWords()[row.state] : t('Unknown');
}

/** For a line that has more to show after it. */
export function shortSpeech(speech: string): string {
  const start = plainText(speech, MAX_SPEECH_SHOWN);
  return start.length < speech.length ? `${start}…` : start;
}

/** The snooze ends within a day, so the time of day is enough. */
export function snoozeText(until: number): string {
  return t('Alerts snoozed until {0}', timeOfDay(until));
}

function pillKind(state: Reaction): PillKind | undefined {
  if (state === 'waiting' || state === 'error') return state;
  if (state === 'success' || state === 'celebrating') return 'done';
  return isBusy(state) ? 'working' : undefined;
}

/** For places that may cut the end off. */
export function nameFirst({ agent, label }: Speaker): string {
  return label === agent ? whoOf({ agent, label }) : `${label} · ${plainText(agentLabel(agent), 40)}`;
}

function othersText({ others, othersWaiting = 0 }: ShownRole): string | undefined {
  const counts = [
    othersWaiting > 0 && t('+{0} waiting', othersWaiting),
    others > 0 && t('+{0} busy', others),
  ];
  return counts.filter(Boolean).join(', ') || undefined;
}

/** What stands in a pet's bubble, and what a screen reader says of it. */
export function bubbleOf(
  role: ShownRole,
  row: Row | undefined,
  now: number,
): Pick<ActorView, 'pill' | 'caption' | 'others' | 'speaker' | 'message' | 'description'> {
  const { pet, state, message, isDemo } = role;
  const hasFailingTests = endedOnFailingTests({ state, tests: row?.tests });
  const reason = row?.state === state && row.reason ? reasonWords()[row.reason] : undefined;
  const label = hasFailingTests ? t('Tests failed') : (reason ?? reactionWords()[state]);
  const kind = pillKind(hasFailingTests ? 'error' : state);
  const noNews = row?.noNewsSince !== undefined && state === 'idle' ? stateText(row, now) : undefined;
  const named = role.who ?? row;
  const who = isDemo ? t('Demo') : named && nameFirst(named);
  const others = othersText(role);
  // Words under a caption read as that session's, so anyone else's get their own name. A script speaks as the pet.
  const isCaptioned =
    role.key !== undefined || (role.speaker ? row !== undefined && role.speaker.session === row.key : !row);
  const speaker =
    message && !isCaptioned ? (role.speaker ? nameFirst(role.speaker) : pet.displayName) : undefined;
  const said = speaker ? `${speaker}: ${message}` : message;
  return {
    pill: kind && { kind, label },
    caption: noNews ? `${who}: ${noNews}` : who,
    others,
    speaker,
    message,
    description: [`${pet.displayName}: ${noNews ?? label}`, who, others, said].filter(Boolean).join('. '),
  };
}
