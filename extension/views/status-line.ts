import { endedOnFailingTests } from '../../agents/sessions/view';
import { shortDuration } from '../../pets/base/clock';
import { t } from '../../pets/base/l10n';
import type { WindowModel } from '../window/model';
import { asLabel } from './escape';
import { summaryOf } from './sessions/text';
import { reactionWords, shortSpeech, stateText, whoOf } from './wording';

export interface StatusLine {
  /** The name of a face in our icon font. */
  face: string;
  text: string;
  tooltip: string;
  isWarning: boolean;
}

const MAX_TOOLTIP_ROWS = 15;

/** With the pet out of sight, its speech moves into the status bar. */
export function statusLine(model: WindowModel, isPetVisible: boolean, now: number): StatusLine {
  const { problem, isPaused, waiting, listed, cast } = model;
  if (problem) return { face: 'asleep', text: t('Offline'), tooltip: asLabel(problem), isWarning: false };
  const lines = listed.slice(0, MAX_TOOLTIP_ROWS).map((row) => `${whoOf(row)}: ${summaryOf(row, now)}`);
  if (listed.length > lines.length) lines.push(t('and {0} more', listed.length - lines.length));
  const tooltip = asLabel(lines.join('\n')) || t('OpenPets: no session in this window');
  if (isPaused) return { face: 'asleep', text: t('Paused'), tooltip, isWarning: false };

  const role = cast.find(({ isLead }) => isLead);
  const state = role?.state ?? 'idle';
  const row = model.row(role?.session);
  const restingFace = endedOnFailingTests({ state, tests: row?.tests }) ? 'error' : state;
  const waitsHere = waiting.some(({ elsewhere }) => !elsewhere);
  const parts = [
    role?.isDemo && t('Demo'),
    !waitsHere &&
      (row && (row.state === state || row.noNewsSince !== undefined)
        ? stateText(row, now)
        : reactionWords()[state]) + (role?.others ? ` +${role.others}` : ''),
    waiting.length > 0 &&
      (waitsHere ? t('{0} waiting', waiting.length) : t('{0} waiting elsewhere', waiting.length)),
    waiting[0] && shortDuration(now - waiting[0].since),
    !isPetVisible && shortSpeech(cast.find(({ message }) => message)?.message ?? ''),
  ];
  return {
    face: waitsHere ? 'waiting' : role && role.pose !== 'idle' ? role.pose : restingFace,
    text: asLabel(parts.filter(Boolean).join(' · ')),
    tooltip,
    isWarning: waiting.length > 0 || state === 'waiting',
  };
}
