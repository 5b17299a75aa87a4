import { SECOND } from './clock';
import { requireSpeech, type SafeSpeech } from './speech';

/** All automatic speech. Nothing an agent sends ever becomes part of a line. */
export const LINE_POOLS = {
  approval: {
    cooldownMs: 3 * SECOND,
    lines: ['Approval needed', 'May I? It needs your OK', 'Your call on this one'],
  },
  question: { cooldownMs: 3 * SECOND, lines: ['There is a question for you', 'Your answer is needed'] },
  error: { cooldownMs: 20 * SECOND, lines: ['Something failed', 'That did not go through', 'We hit a snag'] },
} as const;

export type LineTopic = keyof typeof LINE_POOLS;

export function pickLine(topic: LineTopic, turn: number): SafeSpeech {
  const { lines } = LINE_POOLS[topic];
  return requireSpeech(lines[turn % lines.length] ?? lines[0]);
}
