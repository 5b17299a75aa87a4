import { SECOND } from '../base/clock';
import { t } from '../base/l10n';
import { checkSpeech, type SafeSpeech } from './speech';

/** All automatic speech. Nothing an agent sends ever becomes part of a line. */
export const LINE_POOLS = {
  approval: {
    cooldownMs: 3 * SECOND,
    lines: () => [t('Approval needed'), t('May I? It needs your OK'), t('Your call on this one')],
  },
  question: {
    cooldownMs: 3 * SECOND,
    lines: () => [t('There is a question for you'), t('Your answer is needed')],
  },
  plan: {
    cooldownMs: 3 * SECOND,
    lines: () => [t('The plan is ready for you'), t('Shall we go ahead with this plan?')],
  },
  error: {
    cooldownMs: 20 * SECOND,
    lines: () => [t('Something failed'), t('That did not go through'), t('We hit a snag')],
  },
} as const;

export type LineTopic = keyof typeof LINE_POOLS;

export function pickLine(topic: LineTopic, turn: number): SafeSpeech | undefined {
  const lines = LINE_POOLS[topic].lines();
  return ownLine(lines[turn % lines.length] ?? '');
}

/** A translation that the speech rules refuse costs its line, and nothing else. */
export function ownLine(text: string): SafeSpeech | undefined {
  const verdict = checkSpeech(text);
  return verdict.ok ? verdict.speech : undefined;
}
