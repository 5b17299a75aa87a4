import { t } from '../../pets/base/l10n';
import { bytesOf, readSavedText, type SavedText } from '../../pets/base/text-encoding';
import type { ConfigFile } from './config-file';
import type { Entry, FileSpec } from './entries';
import { Unusable } from './formats/format';
import { type Memo, take } from './memo';

/** A file as it is, and as the plan so far would leave it. */
export interface Draft extends ConfigFile {
  target: FileSpec;
  original: SavedText;
  text: string;
  memo: Memo;
  /** The entries that changed it. */
  entries: Entry[];
}

export interface FileChange {
  target: FileSpec;
  realPath: string;
  /** Absent when the file does not exist, or will not. */
  before?: Buffer;
  after?: Buffer;
  memo: Memo;
  entries: Entry[];
}

export class Drafts {
  private readonly byFile = new Map<string, Draft>();

  constructor(
    private readonly read: (target: FileSpec) => ConfigFile,
    private readonly memos: Record<string, Memo>,
  ) {}

  /** Two names for one file, as links make them, share one draft. */
  open(target: FileSpec): Draft {
    const known = this.byFile.get(target.file);
    if (known) return known;
    const file = this.read(target);
    const original = readSavedText(file.bytes ?? Buffer.alloc(0));
    if (original.text.includes('\0'))
      throw new Unusable(t('This is not a text file. Save it as UTF-8, then try again.'));
    const memo = file.bytes ? { ...this.memos[file.realPath] } : { created: '' };
    const draft = [...this.byFile.values()].find(({ realPath }) => realPath === file.realPath) ?? {
      ...file,
      target,
      original,
      text: original.text,
      memo,
      entries: [],
    };
    this.byFile.set(target.file, draft);
    return draft;
  }

  edit(entry: Entry, change: (text: string) => string): void {
    const draft = this.open(entry.target);
    const text = change(draft.text);
    if (text === draft.text) return;
    if (!draft.writable)
      throw new Unusable(
        t('This is read-only. Make it and its folder writable, or add the entry where it is generated.'),
      );
    const nonAscii = (value: string): number => value.match(/\P{ASCII}/gu)?.length ?? 0;
    if (draft.original.encoding === 'latin1' && nonAscii(text) > nonAscii(draft.text)) {
      throw new Unusable(
        t('This is in a legacy encoding that cannot hold the entry. Save it as UTF-8, then try again.'),
      );
    }
    draft.text = text;
    draft.entries.push(entry);
  }

  changes(): FileChange[] {
    const changed = [...new Set(this.byFile.values())].filter(({ text, original }) => text !== original.text);
    return changed.map(({ target, realPath, bytes, original, text, memo, entries }) => {
      const isOursToDelete =
        text === '' &&
        (take(memo, 'created') !== undefined ||
          (!(realPath in this.memos) && /[\\/]openpets\.[\w.]+$/.test(target.file)));
      return {
        target,
        realPath,
        before: bytes,
        after: isOursToDelete ? undefined : bytesOf({ ...original, text }),
        memo,
        entries,
      };
    });
  }
}
