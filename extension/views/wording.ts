import { agentLabel } from '../../agents/registry';
import { RUN_AGENT } from '../../agents/sessions/event';
import { endedOnFailingTests } from '../../agents/sessions/view';
import { MINUTE, shortDuration, timeOfDay } from '../../pets/base/clock';
import { t } from '../../pets/base/l10n';
import { plainText } from '../../pets/base/plain-text';
import type { Reaction } from '../../pets/reactions';
import { reasonWords } from '../history/turn-text';
import type { Speaker } from '../hub/protocol';
import { type Row, shownTimeOf } from '../window/model';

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

/** For places that may cut the end off. */
export function nameFirst({ agent, label }: Speaker): string {
  return label === agent ? whoOf({ agent, label }) : `${label} · ${plainText(agentLabel(agent), 40)}`;
}
