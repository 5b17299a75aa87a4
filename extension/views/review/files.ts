import path from 'node:path';
import { Uri } from 'vscode';
import { t } from '../../../pets/base/l10n';
import type { Machine } from '../../../pets/base/machine';
import type { Side } from '../../review/folders';
import { type Review, type ReviewedFile, readReview, readSide } from '../../review/read';
import { notCopiedText } from '../../review/wording';
import { REVIEW_SCHEME } from './scheme';

/** The two sides of each file of a turn, as the editor's diff knows them. */

type DiffEntry = [file: Uri, before: Uri | undefined, after: Uri | undefined];

/** The editor asks for each side of each file. */
let lastRead: Review | undefined;

export function diffEntriesOf({ summary, endedAt, files }: Review): DiffEntry[] {
  const folders = files.some(({ tree }) => tree > 0) ? folderNamesOf(files) : undefined;
  return files.map((file, index) => {
    const addressOf = (side: Side, name: string): Uri =>
      Uri.from({
        scheme: REVIEW_SCHEME,
        path: folders ? `/${folders.get(file.root)}/${name}` : `/${name}`,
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

/** By the top of each worktree: its name, with the folder above it where two have the same. */
function folderNamesOf(files: ReviewedFile[]): Map<string, string> {
  const roots = [...new Set(files.map(({ root }) => root))];
  const nameOf = (root: string): string => {
    const name = path.basename(root);
    const isTaken = roots.some((other) => other !== root && path.basename(other) === name);
    return isTaken ? `${path.basename(path.dirname(root))}/${name}` : name;
  };
  return new Map(roots.map((root) => [root, nameOf(root)]));
}

function fileAt(machine: Machine, query: URLSearchParams): ReviewedFile | undefined {
  const turn = query.get('turn') ?? '';
  // A turn that went on after all has another review under the same id.
  const isAsked = (review?: Review): boolean =>
    review?.summary.turn === turn && review.endedAt === Number(query.get('endedAt'));
  if (!isAsked(lastRead)) lastRead = readReview(machine, turn);
  return isAsked(lastRead) ? lastRead?.files[Number(query.get('file'))] : undefined;
}

export function realFileOf(machine: Machine, address: Uri): string | undefined {
  const file = fileAt(machine, new URLSearchParams(address.query));
  return file && path.join(file.root, file.path);
}

/** Bytes, so that the editor decodes them as it would the file itself. After an error it would claim that no file changed. */
export async function readReviewFile(machine: Machine, address: Uri): Promise<Uint8Array> {
  const query = new URLSearchParams(address.query);
  const [file, side] = [fileAt(machine, query), query.get('side') === 'before' ? 'before' : 'after'] as const;
  const gone = Buffer.from(t('(Not shown: the copies of this turn are no longer stored)'));
  if (file?.notCopied) return Buffer.from(standInFor(file, side));
  return file ? readSide(machine, query.get('turn') ?? '', file, side).catch(() => gone) : gone;
}

function standInFor({ status, notCopied }: ReviewedFile, side: Side): string {
  const isShownSide = side === (status === 'deleted' ? 'before' : 'after');
  return notCopied && isShownSide ? t('(Not shown: {0})', notCopiedText(notCopied)) : '';
}
