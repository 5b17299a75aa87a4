import { agentLabel } from '../../agents/registry';
import { MINUTE, shortDuration } from '../../pets/base/clock';
import { t } from '../../pets/base/l10n';
import { plainText } from '../../pets/base/plain-text';
import { isBusy, type Reaction } from '../../pets/reactions';
import type { ActorView, PillKind } from '../../webview/messages';
import type { Row } from '../window/model';
import type { Role } from './cast';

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

export function whoOf({ session, label }: Row): string {
  const agent = plainText(agentLabel(session.agent), 40);
  return label === session.agent ? agent : `${agent} · ${label}`;
}

/** The moment from which a row's time is counted. */
export function shownTimeOf({ silent, lastEventAt, since }: Row['session']): number {
  return silent ? lastEventAt : since;
}

export function stateText({ session }: Row, now: number): string {
  const elapsed = now - shownTimeOf(session);
  if (session.silent) return t('No news for {0} min', Math.max(1, Math.floor(elapsed / MINUTE)));
  return `${reactionWords()[session.state]} ${shortDuration(elapsed)}`.trim();
}

/** The state, then whatever else is worth knowing about a session. */
export function detailsOf(row: Row, now: number): string[] {
  const { children, tests } = row.session;
  return [
    stateText(row, now),
    children.length === 1 && t('1 subagent'),
    children.length > 1 && t('{0} subagents', children.length),
    tests && (tests.verdict === 'passed' ? t('tests passed') : t('tests failed')),
    row.elsewhere && t('in window {0}', plainText(row.elsewhere.name, 60)),
  ].filter((detail) => typeof detail === 'string');
}

function pillKind(state: Reaction): PillKind | undefined {
  if (state === 'waiting' || state === 'error') return state;
  if (state === 'success' || state === 'celebrating') return 'done';
  return isBusy(state) ? 'working' : undefined;
}

/** What stands in a pet's bubble, and what a screen reader says of it. */
export function bubbleOf(
  role: Role,
  row: Row | undefined,
  now: number,
): Pick<ActorView, 'pill' | 'caption' | 'message' | 'description'> {
  const { pet, state, others, message, isDemo } = role;
  const label = reactionWords()[state];
  const kind = pillKind(state);
  const noNews = row?.session.silent && state === 'idle' ? stateText(row, now) : undefined;
  const who = isDemo ? t('Demo') : row && whoOf(row) + (others > 0 ? ` (${t('+{0} busy', others)})` : '');
  return {
    pill: kind && { kind, label },
    caption: noNews ? `${who}: ${noNews}` : who,
    message,
    description: [`${pet.displayName}: ${noNews ?? label}`, who, message].filter(Boolean).join('. '),
  };
}
