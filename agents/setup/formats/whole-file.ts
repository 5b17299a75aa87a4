import type { FileEntry } from '../entries';
import { findBlock } from './block';
import { type Format, lineEnding, REPLACE_CURE, splice, take, withLineEnding } from './format';
import { removeParagraph } from './paragraph';

const DISPLACED = 'displaced-file';

function outsideMarkers(text: string, { markers }: FileEntry): string {
  const span = markers && findBlock(text, markers);
  return span ? withLineEnding(splice(text, span.start, span.end), '\n').trim() : '';
}

function hasUserText(text: string, entry: FileEntry): boolean {
  return outsideMarkers(text, entry) !== outsideMarkers(entry.content, entry);
}

export const wholeFileFormat: Format<FileEntry> = {
  inspect(text, entry) {
    if (text.trim() === '') return { status: 'not-installed' };
    const ours = text.includes(entry.signature) ? text : undefined;
    if (hasUserText(text, entry)) {
      return {
        status: 'conflict',
        line: 1,
        ours,
        replaceable: true,
        problem: `This file holds text that is not ours. ${REPLACE_CURE}`,
      };
    }
    if (!ours)
      return {
        status: 'custom',
        line: 1,
        replaceable: true,
        problem: `This file is not ours. ${REPLACE_CURE}`,
      };
    // Git may have changed the line endings of a committed copy.
    return {
      status: withLineEnding(text, '\n').trim() === entry.content.trim() ? 'installed' : 'outdated',
      line: 1,
      ours,
    };
  },

  install(text, entry, { memo }) {
    if (!text.includes(entry.signature)) memo[DISPLACED] = text;
    return withLineEnding(entry.content, lineEnding(text));
  },

  remove(text, entry, { memo }) {
    const displaced = take(memo, DISPLACED);
    const span = entry.markers && findBlock(text, entry.markers);
    return span && hasUserText(text, entry) ? removeParagraph(text, span) : (displaced ?? '');
  },
};
