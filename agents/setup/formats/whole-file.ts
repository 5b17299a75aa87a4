import { fieldsOf, parseJson } from '../../../pets/base/json';
import { t } from '../../../pets/base/l10n';
import { isPetId } from '../../../pets/pet';
import type { FileEntry } from '../entries';
import { take } from '../memo';
import { findBlock } from './block';
import { type Format, lineEnding, splice, withLineEnding } from './format';
import { removeParagraph } from './paragraph';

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

function petInSettings(text: string, { settingsLine }: FileEntry): string | undefined {
  const line = settingsLine && text.split('\n').find((candidate) => candidate.startsWith(settingsLine));
  const { pet } = fieldsOf(line && parseJson(line.slice(line.indexOf('{'), line.lastIndexOf('}') + 1)));
  return isPetId(pet) ? pet : undefined;
}

export const wholeFileFormat: Format<FileEntry> = {
  inspect(text, entry) {
    if (text.trim() === '') return { status: 'not-installed' };
    const isOurs = text.includes(entry.signature);
    if (!isOurs && hasUserText(text, entry)) {
      return {
        status: 'conflict',
        line: 1,
        replaceable: true,
        problem: t('This file holds text that is not ours.'),
      };
    }
    if (!isOurs)
      return {
        status: 'custom',
        line: 1,
        replaceable: true,
        problem: t('This file is not ours.'),
      };
    // Git may have changed the line endings of a committed copy.
    return {
      status:
        withLineEnding(managedPart(text, entry), '\n') === managedPart(entry.content, entry)
          ? 'installed'
          : 'outdated',
      // Earlier guidance still guides. A plugin holds its own code, so each release outdates it; its export comes last.
      stillWorks:
        entry.markers !== undefined || /\b(?:as default|register)\s*\};?\s*$/.test(text.slice(-200)),
      line: 1,
      isOurs,
      pet: petInSettings(text, entry),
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
    if (!text.includes(entry.signature)) memo['displaced-file'] = text;
    return withLineEnding(entry.content, lineEnding(text));
  },

  remove(text, entry, { memo }) {
    const displaced = take(memo, 'displaced-file');
    const span = entry.markers && findBlock(text, entry.markers);
    return span && hasUserText(text, entry) ? removeParagraph(text, span) : (displaced ?? '');
  },
};
