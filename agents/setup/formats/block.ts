import { t } from '../../../pets/base/l10n';
import { lineAt } from '../../../pets/base/plain-text';
import type { BlockEntry, Markers } from '../entries';
import { take } from '../memo';
import { type Format, lineEnding, splice, Unusable, withLineEnding } from './format';
import { appendParagraph, removeParagraph, type Span } from './paragraph';

/** A marker counts only alone on its line, so that prose may mention one. */
function offsetsOf(text: string, marker: string): number[] {
  return [...text.matchAll(/^.+$/gm)]
    .filter((line) => line[0].trim() === marker)
    .map((line) => line.index + line[0].indexOf(marker));
}

export function findBlock(text: string, markers: Markers): Span | undefined {
  const [start, secondStart] = offsetsOf(text, markers.start);
  const [end, secondEnd] = offsetsOf(text, markers.end);
  const duplicate = secondStart ?? secondEnd;
  if (duplicate !== undefined) {
    throw new Unusable(
      t('An OpenPets marker appears twice. Delete one of the marked blocks.'),
      lineAt(text, duplicate),
      'conflict',
    );
  }
  if (start === undefined && end === undefined) return undefined;
  if (start === undefined || end === undefined || end < start) {
    throw new Unusable(
      t('An OpenPets marker has no partner. Restore the other one, or delete it.'),
      lineAt(text, start ?? end ?? 0),
      'conflict',
    );
  }
  return { start, end: end + markers.end.length };
}

const blockText = ({ markers, body }: BlockEntry): string => `${markers.start}\n${body}\n${markers.end}`;
const displacedKey = ({ markers }: BlockEntry): `displaced:${string}` => `displaced:${markers.start}`;

export const blockFormat: Format<BlockEntry> = {
  inspect(text, entry) {
    const span = findBlock(text, entry.markers);
    if (!span) return { status: 'not-installed' };
    const block = text.slice(span.start, span.end);
    const line = lineAt(text, span.start);
    if (!block.includes(entry.signature)) {
      return {
        status: 'custom',
        line,
        replaceable: true,
        problem: t("The OpenPets block here is not ours, perhaps the desktop app's."),
      };
    }
    return {
      status: withLineEnding(block, '\n') === blockText(entry) ? 'installed' : 'outdated',
      stillWorks: true,
      line,
      isOurs: true,
    };
  },

  install(text, entry, { memo }) {
    const span = findBlock(text, entry.markers);
    if (!span) {
      delete memo[displacedKey(entry)];
      return appendParagraph(text, blockText(entry));
    }
    const block = text.slice(span.start, span.end);
    if (!block.includes(entry.signature)) memo[displacedKey(entry)] = block;
    return splice(text, span.start, span.end, withLineEnding(blockText(entry), lineEnding(text)));
  },

  remove(text, entry, { memo }) {
    const span = findBlock(text, entry.markers);
    const displaced = take(memo, displacedKey(entry));
    if (!span) return text;
    return displaced ? splice(text, span.start, span.end, displaced) : removeParagraph(text, span);
  },
};
