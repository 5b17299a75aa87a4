export interface TagNames {
  name: string;
  agent?: string;
}

const words = new Intl.Segmenter(undefined, { granularity: 'word' });
const letters = new Intl.Segmenter();
const LEAST_BESIDE_AGENT = 4;

const piecesOf = (text: string, by: Intl.Segmenter): string[] =>
  [...by.segment(text)].map(({ segment }) => segment);

/** What is left of a name after the words that it has in common with another. Undefined when it has none. */
function ownEndOf(name: string, others: string[]): string | undefined {
  const own = piecesOf(name, words);
  const inCommon = (other: string): number => {
    const theirs = piecesOf(other, words);
    const differing = own.findIndex((word, index) => word !== theirs[index]);
    return differing === -1 ? own.length : differing;
  };
  const shared = Math.max(0, ...others.filter((other) => other !== name).map(inCommon));
  if (shared === 0) return undefined;
  return own.slice(own[shared - 1] === '#' ? shared - 1 : shared).join('');
}

/** As much as fits on a tag. A name that fits stays whole, and a longer one first loses what it shares with others. */
export function shortName(whole: TagNames, others: string[], fits: (names: TagNames) => boolean): TagNames {
  const { name, agent } = whole;
  if (fits(whole)) return whole;
  const end = ownEndOf(name, others);
  if (end === undefined || fits({ name })) return { name };
  const start = piecesOf(name.slice(0, name.length - end.length), letters);
  const shortened = (least: number): string[] =>
    start
      .map((_, kept) => `${start.slice(0, kept).join('')}…${end.trimStart()}`)
      .slice(least)
      .reverse();
  const isOneFolder = others.every((other) => other.startsWith(start.join('').trimEnd()));
  // Where only a number tells sessions apart, the agent says more than the rest of their folder's name.
  const withAgent =
    agent && /^\s*(?:#\d+)?$/.test(end) ? shortened(isOneFolder ? 0 : LEAST_BESIDE_AGENT) : [];
  const choices = [
    ...withAgent.map((short) => ({ name: short, agent })),
    ...shortened(0).map((short) => ({ name: short })),
  ];
  return choices.find(fits) ?? { name: end.trim() || name };
}
