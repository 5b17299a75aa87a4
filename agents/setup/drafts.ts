import { t } from '../../pets/base/l10n';
import type { Damage } from '../../pets/base/own-file';
import { isSamePath } from '../../pets/base/paths';
import { fileAndLine } from '../../pets/base/plain-text';
import { realPathOf } from '../../pets/base/real-path';
import { bytesOf, readSavedText, type SavedText } from '../../pets/base/text-encoding';
import { type ConfigFile, findConfigFile, limitOf, readConfigFile, tooLarge } from './config-file';
import type { Entry, FileSpec } from './entries';
import { Unusable } from './formats/format';
import { type Excerpt, excerptOf } from './formats/json-excerpt';
import { type Memo, take } from './memo';

/** A smaller file is parsed whole. */
const EXCERPT_FROM_BYTES = 64 * 1024;
/** The parser would take minutes and gigabytes over the whole of a very large file. */
const MAX_PARSED_BYTES = 4 * 1024 * 1024;

/** A file as it is, and as the plan so far would leave it. */
export interface Draft extends ConfigFile {
  target: FileSpec;
  bytes?: Buffer;
  /** Of a large file, `original` and `text` hold only this. */
  excerpt?: Excerpt;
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
  /** The same as text, without the parts of a large file that were left out. */
  texts: [before: string, after: string];
  memo: Memo;
  entries: Entry[];
}

export class Drafts {
  private readonly byName = new Map<string, Draft>();
  private readonly byRealPath = new Map<string, Draft>();

  /** `targets` are all the files that may be opened, so that one excerpt serves every project. */
  constructor(
    private readonly memos: Record<string, Memo>,
    private readonly targets: FileSpec[],
    private readonly receiptsDamage?: Damage,
  ) {}

  /** Two names for one file, as links make them, share one draft. */
  open(target: FileSpec, project?: string): Draft {
    const name = JSON.stringify([target.file, project]);
    const known = this.byName.get(name);
    if (known) return known;
    const found = findConfigFile(target, project);
    const file = { ...found, realPath: this.spellingOf(found.realPath) };
    const draft = this.byRealPath.get(file.realPath) ?? this.read(target, file);
    this.byName.set(name, draft);
    this.byRealPath.set(file.realPath, draft);
    return draft;
  }

  /** A file that is only read, which may also be one that we edit. */
  look(file: string): Draft {
    return this.open(this.targets.find((target) => target.file === file) ?? { file });
  }

  mayEdit(file: string): boolean {
    return this.targets.some((target) => target.file === file);
  }

  edit(entry: Entry, project: string | undefined, change: (text: string) => string): void {
    const draft = this.open(entry.target, project);
    const text = change(draft.text);
    if (text === draft.text) return;
    if (draft.refusal) throw new Unusable(draft.refusal);
    if (this.receiptsDamage && !(draft.realPath in this.memos)) {
      const problem = t(
        'Our entries stay, since the damaged {0} no longer tells what they replaced. Correct it, or move it away to remove them regardless.',
        fileAndLine(this.receiptsDamage),
      );
      throw new Unusable(problem);
    }
    const nonAscii = (value: string): number => value.match(/\P{ASCII}/gu)?.length ?? 0;
    if (draft.original.encoding === 'latin1' && nonAscii(text) > nonAscii(draft.text)) {
      throw new Unusable(
        t('This is in a legacy encoding that cannot hold the entry. Save it as UTF-8, then try again.'),
      );
    }
    if (text.length > draft.text.length && sizeWith(draft, text) > limitOf(entry.target))
      throw tooLarge(entry.target);
    draft.text = text;
    draft.entries.push(entry);
  }

  get realPaths(): string[] {
    return [...this.byRealPath.keys()];
  }

  changes(): FileChange[] {
    const changed = [...this.byRealPath.values()].filter(({ text, original }) => text !== original.text);
    return changed.map(({ target, realPath, bytes, excerpt, original, text, memo, entries }) => {
      const isOursToDelete =
        text === '' &&
        (take(memo, 'created') !== undefined ||
          target.isInOurFolder ||
          (!(realPath in this.memos) && /[\\/]openpets\.[\w.]+$/.test(target.file)));
      const edited = bytesOf({ ...original, text });
      return {
        target,
        realPath,
        before: bytes,
        after: isOursToDelete ? undefined : (excerpt?.whole(edited) ?? edited),
        texts: [original.text, text],
        memo,
        entries,
      };
    });
  }

  /** A file that was named in another letter case before keeps that name, under which the receipts know it. */
  private spellingOf(realPath: string): string {
    const isSameFile = (known: string): boolean =>
      isSamePath(known, realPath) && realPathOf(known) === realPathOf(realPath);
    if (this.byRealPath.has(realPath) || realPath in this.memos) return realPath;
    return [...this.byRealPath.keys(), ...Object.keys(this.memos)].find(isSameFile) ?? realPath;
  }

  private read(target: FileSpec, file: ConfigFile): Draft {
    const bytes = readConfigFile(file);
    const paths = this.targets.flatMap((other) => (other.file === target.file && other.paths) || []);
    const excerpt =
      bytes && paths.length > 0 && bytes.length > EXCERPT_FROM_BYTES && !bytes.includes(0)
        ? excerptOf(bytes, paths)
        : undefined;
    const shown = excerpt?.bytes ?? bytes ?? Buffer.alloc(0);
    const isCut = target.paths !== undefined && shown.length > MAX_PARSED_BYTES;
    const notJson = t('This is not valid JSON in UTF-8. Correct it, then try again.');
    if (isCut && !excerpt) throw new Unusable(notJson);
    // An excerpt stays long only from a syntax error on, and its start is enough to explain that.
    const original = readSavedText(isCut ? shown.subarray(0, MAX_PARSED_BYTES) : shown);
    if (original.text.includes('\0'))
      throw new Unusable(t('This is not a text file. Save it as UTF-8, then try again.'));
    if (bytes && bytes.length > limitOf(target) && !/openpets/i.test(original.text)) throw tooLarge(target);
    const memo = bytes ? { ...this.memos[file.realPath] } : { created: '' };
    return {
      ...file,
      refusal: isCut ? notJson : file.refusal,
      target,
      bytes,
      excerpt,
      original,
      text: original.text,
      memo,
      entries: [],
    };
  }
}

function sizeWith({ bytes, excerpt, original }: Draft, text: string): number {
  const leftOut = bytes && excerpt ? bytes.length - excerpt.bytes.length : 0;
  return leftOut + bytesOf({ ...original, text }).length;
}
