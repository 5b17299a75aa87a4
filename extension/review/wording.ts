import { t } from '../../pets/base/l10n';
import type { Doubt, NotCopied, Problem } from './format';

const NAMES_SHOWN = 5;

export function problemText({ kind, detail = '?' }: Problem): string {
  switch (kind) {
    case 'no-git':
      return t('Git was not found. Install it, or put it on the PATH of the editor.');
    case 'no-repository':
      return t('The session does not work in a Git repository. Start it in one, or run "git init" there.');
    case 'ignored-folder':
      return t(
        'Git ignores the folder in which the session works. Run "git init" there to review its turns.',
      );
    case 'untrusted':
      return t('The session works outside the trusted folders that are open. Open its folder and trust it.');
    case 'no-start':
      return t(
        'The start of this turn was not recorded: the editor was closed, turn review was off, or the history was cleared.',
      );
    case 'no-end':
      return t(
        'The end of this turn was not seen in time, so its changes cannot be told from later ones. Keep the editor open while an agent works.',
      );
    case 'tree-gone':
      return t(
        'The worktree of this turn was removed or moved before its end. "git log" shows what was committed.',
      );
    case 'store-full':
      return t(
        'The snapshots of other sessions have reached the storage limit. Close sessions that you no longer need.',
      );
    case 'disk-full':
      return t('The disk was full, so this turn could not be recorded. Free some space.');
    case 'object-gone':
      return t(
        'Git does not have an earlier version of {0}: it was pruned during the turn, or never fetched. "git diff" shows what is uncommitted.',
        detail,
      );
    case 'too-many':
      return t(
        'The repository has too many files. Add generated folders to .gitignore, or open only a part of it.',
      );
    case 'timeout':
      return t('Git took too long to look at the files. Add generated folders to .gitignore.');
    case 'failed':
      return t('This turn could not be recorded ({0}). Check that "git status" works in its folder.', detail);
  }
}

export function doubtText({ kind, names = [] }: Doubt): string {
  const shown = names.slice(0, NAMES_SHOWN).join(', ');
  const list = names.length > NAMES_SHOWN ? t('{0} and {1} more', shown, names.length - NAMES_SHOWN) : shown;
  switch (kind) {
    case 'other-session':
      return t('{0} worked here during this turn too, and may have made some of these changes.', list);
    case 'user-edited':
      return t('You edited {0} during this turn, so some of these changes may be yours.', list);
    case 'late-start':
      return t('The first snapshot came late, so the earliest changes of this turn may be missing.');
    case 'late-end':
      return t('The last snapshot came late, so changes from after this turn may be included.');
    case 'too-many':
      return t('This turn changed too many files to list: {0} more are left out.', list);
    case 'part-of-tree':
      return t('Only changes in {0} are shown, since the rest of the repository is not open.', list);
    case 'tree-left-out':
      return t('Changes in {0} could not be recorded, and are left out.', list);
  }
}

/** A few words to stand in the place of a file's lines. */
export function notCopiedText(reason: NotCopied): string {
  switch (reason) {
    case 'large':
      return t('too large to copy');
    case 'binary':
      return t('binary');
    case 'filtered':
      return t('kept by a Git filter');
    case 'ignored':
      return t('ignored by Git for part of the turn');
    case 'repository':
      return t('a repository of its own');
    case 'unreadable':
      return t('could not be read');
    case 'limit':
      return t('over the limit of what is copied');
  }
}
