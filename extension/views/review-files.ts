import path from 'node:path';
import { FileSystemError, Uri } from 'vscode';
import { t } from '../../pets/base/l10n';
import type { Machine } from '../../pets/base/machine';
import type { Side } from '../review/folders';
import { type Review, type ReviewedFile, readReview, readSide } from '../review/read';
import { notCopiedText } from '../review/wording';
import { REVIEW_SCHEME } from './review-scheme';

/** The two sides of each file of a turn, as the editor's diff knows them. */

type DiffEntry = [file: Uri, before: Uri | undefined, after: Uri | undefined];

/** The editor asks for each side of each file. */
let lastRead: Review | undefined;

export function diffEntriesOf({ summary, endedAt, files }: Review): DiffEntry[] {
  const hasSeveralTrees = files.some(({ tree }) => tree > 0);
  return files.map((file, index) => {
    const addressOf = (side: Side, name: string): Uri =>
      Uri.from({
        scheme: REVIEW_SCHEME,
        path: hasSeveralTrees ? `/${path.basename(file.root)}/${name}` : `/${name}`,
        query: new URLSearchParams({
          turn: summary.turn,
          endedAt: String(endedAt),
          file: String(index),
          side,
        }).toString(),
      });
    return [
      Uri.file(path.join(file.root, file.path)),
      file.status === 'added' ? undefined : addressOf('before', file.oldPath ?? file.path),
      file.status === 'deleted' ? undefined : addressOf('after', file.path),
    ];
  });
}

/** Bytes, so that the editor decodes them as it would the file itself. */
export async function readReviewFile(machine: Machine, address: Uri): Promise<Uint8Array> {
  const query = new URLSearchParams(address.query);
  const [turn, index] = [query.get('turn') ?? '', Number(query.get('file'))];
  const side = query.get('side') === 'before' ? 'before' : 'after';
  // A turn that went on after all has another review under the same id.
  const isAsked = (review?: Review): boolean =>
    review?.summary.turn === turn && review.endedAt === Number(query.get('endedAt'));
  if (!isAsked(lastRead)) lastRead = readReview(machine, turn);
  const file = isAsked(lastRead) ? lastRead?.files[index] : undefined;
  if (!file) throw FileSystemError.Unavailable(t('The copies of this turn are no longer stored.'));
  return file.notCopied ? Buffer.from(standInFor(file, side)) : readSide(machine, turn, file, side);
}

function standInFor({ status, notCopied }: ReviewedFile, side: Side): string {
  const isShownSide = side === (status === 'deleted' ? 'before' : 'after');
  return notCopied && isShownSide ? t('(Not shown: {0})', notCopiedText(notCopied)) : '';
}
