import { existsSync } from 'node:fs';
import { timeOfDay } from '../../pets/base/clock';
import { PetError } from '../../pets/base/errors';
import { t } from '../../pets/base/l10n';
import { thisMachine } from '../../pets/base/machine';
import { isSamePath } from '../../pets/base/paths';
import { workingDirectory } from '../../pets/ipc/client';
import { storeFolder } from '../review/folders';
import type { Review, ReviewedFile } from '../review/read';
import { notCopiedText } from '../review/wording';
import { lastReview } from './last-review';
import { print, printJson } from './output';

export async function showChanges(session: string | undefined, { json }: { json?: boolean }): Promise<void> {
  const machine = thisMachine();
  if (!existsSync(storeFolder(machine)))
    throw new PetError(
      'review_off',
      t(
        'Turn review is off, or the history was cleared. Check the setting "openpets.review.enabled" in the editor.',
      ),
    );
  const review = await lastReview(machine, session);
  if (review.summary.problem) throw new PetError('no_review', review.summary.problem);
  if (json) printJson(jsonOf(review));
  else print(...readableLines(review));
}

function jsonOf({ agent, session, label, startedAt, endedAt, files, doubts }: Review): object {
  return {
    ...{ agent, session, label, startedAt, endedAt },
    files: files.map(({ path, status, added, removed, oldPath, notCopied, root }) => ({
      ...{ path, status, added, removed, oldPath, notCopied },
      worktree: root,
    })),
    doubts,
  };
}

function readableLines({ label, endedAt, summary, files, doubts }: Review): string[] {
  const count = `${summary.files} ${summary.files === 1 ? 'file' : 'files'} +${summary.added} −${summary.removed}`;
  const ended = `${new Date(endedAt).toLocaleDateString()} ${timeOfDay(endedAt)}`;
  const here = workingDirectory();
  const isElsewhere = files.some(({ root }) => !isSamePath(root, here));
  return [
    `${label}, turn ended ${ended}: ${files.length > 0 ? count : 'no changes'}`,
    ...files.flatMap((file, index) => [
      ...(isElsewhere && file.root !== files[index - 1]?.root ? [`In ${file.root}`] : []),
      lineOf(file),
    ]),
    ...doubts,
  ];
}

function lineOf({ path, oldPath, status, added, removed, notCopied }: ReviewedFile): string {
  const lines = notCopied ? `(${notCopiedText(notCopied)})` : `+${added} −${removed}`;
  return `  ${status.padEnd(8)}  ${oldPath ? `${oldPath} → ` : ''}${path}  ${lines}`;
}
