import { t } from '../../../pets/base/l10n';
import type { FileEntry } from '../entries';
import { findBlock } from './block';
import { type Format, lineEnding, REPLACE_CURE, splice, take, withLineEnding } from './format';
import { removeParagraph } from './paragraph';

const DISPLACED = 'displaced-file';

function outsideMarkers(text: string, { markers }: FileEntry): string {
  const span = markers && findBlock(text, markers);
  return span ? withLineEnding(splice(text, span.start, span.end), '\n').trim() : '';
}

/** Where there are markers, the text around them is the user's to change. */
function managedPart(text: string, { markers }: FileEntry): string {
  const span = markers && findBlock(text, markers);
  return span ? text.slice(span.start, span.end) : text.trim();
}

function hasUserText(text: string, entry: FileEntry): boolean {
  return outsideMarkers(text, entry) !== outsideMarkers(entry.content, entry);
}

export const wholeFileFormat: Format<FileEntry> = {
  inspect(text, entry) {
    if (text.trim() === '') return { status: 'not-installed' };
    const ours = text.includes(entry.signature) ? text : undefined;
    if (!ours && hasUserText(text, entry)) {
      return {
        status: 'conflict',
        line: 1,
        replaceable: true,
        problem: t('This file holds text that is not ours. {0}', REPLACE_CURE),
      };
    }
    if (!ours)
      return {
        status: 'custom',
        line: 1,
        replaceable: true,
        problem: t('This file is not ours. {0}', REPLACE_CURE),
      };
    // Git may have changed the line endings of a committed copy.
    return {
      status:
        withLineEnding(managedPart(text, entry), '\n') === managedPart(entry.content, entry)
          ? 'installed'
          : 'outdated',
      line: 1,
      ours,
    };
  },

  install(text, entry, { memo }) {
    const span = text.includes(entry.signature) && entry.markers && findBlock(text, entry.markers);
    if (span)
      return splice(
        text,
        span.start,
        span.end,
        withLineEnding(managedPart(entry.content, entry), lineEnding(text)),
      );
    if (!text.includes(entry.signature)) memo[DISPLACED] = text;
    return withLineEnding(entry.content, lineEnding(text));
  },

  remove(text, entry, { memo }) {
    const displaced = take(memo, DISPLACED);
    const span = entry.markers && findBlock(text, entry.markers);
    return span && hasUserText(text, entry) ? removeParagraph(text, span) : (displaced ?? '');
  },
};
