import { agentLabel } from '../../agents/registry';
import { MINUTE } from '../../pets/clock';
import { shortDuration } from '../../pets/durations';
import { plainText } from '../../pets/plain-text';
import { isBusy, type Reaction } from '../../pets/reactions';
import type { ActorView, PillKind } from '../../webview/messages';
import type { Role } from './cast';
import type { Row } from './model';

/** The editor's `l10n`, as far as it is used. */
export interface Localizer {
  t(message: string, ...args: (string | number)[]): string;
}

/** A label would read `$(name)` as an icon. */
export function asLabel(text: string): string {
  return text.replaceAll('$(', '$\u200B(');
}

/** A notification would read `[text](target)` as a link, which may run a command. */
export function asNotice(text: string): string {
  return asLabel(text).replaceAll('](', ']\u200B(');
}

export function reactionWords(l10n: Localizer): Record<Reaction, string> {
  return {
    idle: l10n.t('Idle'),
    thinking: l10n.t('Thinking'),
    working: l10n.t('Working'),
    editing: l10n.t('Editing'),
    running: l10n.t('Running'),
    testing: l10n.t('Testing'),
    waiting: l10n.t('Waiting'),
    waving: l10n.t('Hello'),
    success: l10n.t('Done'),
    error: l10n.t('Error'),
    celebrating: l10n.t('Hooray'),
  };
}

export function whoOf({ session, label }: Row): string {
  const agent = plainText(agentLabel(session.agent), 40);
  return label === session.agent ? agent : `${agent} · ${label}`;
}

/** The moment from which a row's time is counted. */
export function shownTimeOf({ silent, lastEventAt, since }: Row['session']): number {
  return silent ? lastEventAt : since;
}

export function stateText(l10n: Localizer, { session }: Row, now: number): string {
  const elapsed = now - shownTimeOf(session);
  if (session.silent) return l10n.t('No news for {0} min', Math.max(1, Math.floor(elapsed / MINUTE)));
  return `${reactionWords(l10n)[session.state]} ${shortDuration(elapsed)}`.trim();
}

/** The state, then whatever else is worth knowing about a session. */
export function detailsOf(l10n: Localizer, row: Row, now: number): string[] {
  const { children, tests } = row.session;
  return [
    stateText(l10n, row, now),
    children.length === 1 && l10n.t('1 subagent'),
    children.length > 1 && l10n.t('{0} subagents', children.length),
    tests && (tests.verdict === 'passed' ? l10n.t('tests passed') : l10n.t('tests failed')),
    row.elsewhere && l10n.t('in window {0}', plainText(row.elsewhere.name, 60)),
  ].filter((detail) => typeof detail === 'string');
}

function pillKind(state: Reaction): PillKind | undefined {
  if (state === 'waiting' || state === 'error') return state;
  if (state === 'success' || state === 'celebrating') return 'done';
  return isBusy(state) ? 'working' : undefined;
}

/** What stands in a pet's bubble, and what a screen reader says of it. */
export function bubbleOf(
  l10n: Localizer,
  role: Role,
  row: Row | undefined,
  now: number,
): Pick<ActorView, 'pill' | 'caption' | 'message' | 'description'> {
  const { pet, state, others, message, isDemo } = role;
  const label = reactionWords(l10n)[state];
  const kind = pillKind(state);
  const noNews = row?.session.silent && state === 'idle' ? stateText(l10n, row, now) : undefined;
  const who = isDemo
    ? l10n.t('Demo')
    : row && whoOf(row) + (others > 0 ? ` (${l10n.t('+{0} busy', others)})` : '');
  return {
    pill: kind && { kind, label },
    caption: noNews ? `${who}: ${noNews}` : who,
    message,
    description: [`${pet.displayName}: ${noNews ?? label}`, who, message].filter(Boolean).join('. '),
  };
}
