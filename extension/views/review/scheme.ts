import {
  type Disposable,
  EventEmitter,
  type FileChangeEvent,
  FileSystemError,
  FileType,
  MarkdownString,
  type Uri,
  workspace,
} from 'vscode';
import { t } from '../../../pets/base/l10n';

export const REVIEW_SCHEME = 'openpets-review';

/** During activation, since the editor may bring back a review that was open. */
export function registerReviewScheme(readFile: (address: Uri) => Promise<Uint8Array>): Disposable {
  const refuse = (address: Uri): never => {
    throw FileSystemError.NoPermissions(address);
  };
  return workspace.registerFileSystemProvider(
    REVIEW_SCHEME,
    {
      onDidChangeFile: new EventEmitter<FileChangeEvent[]>().event,
      watch: () => ({ dispose: () => undefined }),
      stat: () => ({ type: FileType.File, ctime: 0, mtime: 0, size: 0 }),
      readDirectory: () => [],
      readFile,
      ...{ createDirectory: refuse, writeFile: refuse, delete: refuse, rename: refuse },
    },
    {
      isCaseSensitive: true,
      isReadonly: new MarkdownString(t('This is a copy from that turn. Open the file to edit it.')),
    },
  );
}
