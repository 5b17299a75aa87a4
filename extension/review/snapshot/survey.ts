import { DAY, SECOND } from '../../../pets/base/clock';
import { attributesOf } from '../git/attributes';
import { eachRecord, foldersOf, recordsOf } from '../git/names';
import type { OwnGitFolder } from '../git/own-folder';
import { LIMITS } from '../limits';
import { ReviewProblem } from '../problem';
import { MODES } from './format';
import { isOutsideCheckout, parseTracked } from './listing';

/** What `git` says of a tree, by name. */
export interface Survey {
  listing: Buffer;
  /** Tracked files that differ from the index, are in conflict, or that Git was told not to look at. */
  tracked: string[];
  /** These are usually not on disk. */
  outsideCheckout: string[];
  untracked: string[];
  submodules: string[];
  /** Untracked ones. */
  repositories: string[];
  ignored: string[];
  filtered: Set<string>;
}

/** `ls-files` is used because it writes nothing, and unlike `status` it starts no `git` in a submodule. */
function list(own: OwnGitFolder, ...flags: string[]): Promise<Buffer> {
  return own.run(['ls-files', '-z', '--exclude-standard', ...flags, '--', ...own.tree.parts]);
}

export async function survey(own: OwnGitFolder): Promise<Survey> {
  const [listing, others, ignored] = await Promise.all([
    list(own, '-v', '--stage', '--modified'),
    list(own, '--others').then(recordsOf),
    list(own, '--others', '--ignored', '--directory').then(recordsOf),
  ]);
  const [differing, outsideCheckout, submodules] = [new Set<string>(), new Set<string>(), new Set<string>()];
  await eachRecord(listing, (record) => {
    if (record.startsWith('H 1') && !record.startsWith(MODES.repository, 2)) return;
    const entry = parseTracked(record);
    if (entry.mode === MODES.repository) submodules.add(entry.name);
    else (isOutsideCheckout(entry) ? outsideCheckout : differing).add(entry.name);
  });
  if (differing.size + others.length > LIMITS.uncommittedFiles) throw new ReviewProblem('too-many');
  const untracked = others.filter((name) => !name.endsWith('/'));
  const { filtered } = await attributesOf(own, [...differing, ...untracked]);
  return {
    listing,
    tracked: await withoutUntouched(own, [...differing], filtered),
    outsideCheckout: [...outsideCheckout],
    untracked,
    submodules: [...submodules],
    repositories: others.flatMap((name) => (name.endsWith('/') ? name.slice(0, -1) : [])),
    ignored: whollyIgnored(ignored),
    filtered,
  };
}

/** Without its filter, a file that is as new as the index always seems changed. Its size and time have to do. */
async function withoutUntouched(
  own: OwnGitFolder,
  names: string[],
  filtered: Set<string>,
): Promise<string[]> {
  if (!names.some((name) => filtered.has(name))) return names;
  await own.dateIndex((Date.now() + DAY) / SECOND);
  const touched = new Set(await recordsOf(await list(own, '--modified')));
  return names.filter((name) => !filtered.has(name) || touched.has(name));
}

/** Git also names a folder that merely has nothing but ignored files so far, and then those files. */
function whollyIgnored(records: string[]): string[] {
  const names = records.map((record) => record.replace(/\/$/, ''));
  const opened = new Set(names.flatMap(foldersOf));
  return names.filter((name) => !opened.has(name));
}
