import { readFile } from 'node:fs/promises';
import type { NotCopied } from '../format';
import { attributesOf } from '../git/attributes';
import { shownName } from '../git/names';
import type { OwnGitFolder } from '../git/own-folder';
import { LIMITS } from '../limits';
import { ReviewProblem } from '../problem';
import { isBinary } from '../snapshot/disk';
import { copiesFile, MODES, type Snapshot } from '../snapshot/format';
import type { Difference, Version } from './differences';

/** A file that did change, with the bytes of each side that it has, unless it is not copied. */
export interface Change extends Difference {
  oldBytes?: Buffer;
  newBytes?: Buffer;
  notCopied?: NotCopied;
}

/** What is left for one review, which its trees share. */
export interface Room {
  files: number;
  bytes: number;
}

const isInRepository = (version: Version | undefined): version is Version & { id: string } =>
  version?.id !== undefined && version.stamp === undefined;

export async function readChanges(
  own: OwnGitFolder,
  [start, end]: [Snapshot, Snapshot],
  differences: Difference[],
  room: Room,
): Promise<Change[]> {
  const { filtered, hasEndingsConverted } = await attributesOf(
    own,
    differences.map(({ name }) => name),
  );
  const changes = differences.map((difference): Change => {
    const { name, before, after } = difference;
    if ([before?.mode, after?.mode].includes(MODES.repository))
      return { ...difference, notCopied: 'repository' };
    return {
      ...difference,
      notCopied: filtered.has(name) ? 'filtered' : (before?.notCopied ?? after?.notCopied),
    };
  });
  const sizes = await sizesOf(own, objectsOf(changes));
  for (const change of changes) change.notCopied ??= takeRoom(change, sizes, room);
  const objects = await readObjects(own, objectsOf(changes), sizes);
  const [oldCopies, newCopies] = await Promise.all([copiesOf(start), copiesOf(end)]);
  const bytesOf = (version: Version | undefined, copies: Buffer): Buffer | undefined =>
    version?.copy ? copies.subarray(...version.copy) : objects.get(version?.id ?? '');

  return changes.flatMap((change): Change | [] => {
    if (change.notCopied) return change;
    let [oldBytes, newBytes] = [bytesOf(change.before, oldCopies), bytesOf(change.after, newCopies)];
    if ([oldBytes, newBytes].some((bytes) => bytes && isBinary(bytes)))
      return { ...change, notCopied: 'binary' };
    const stored = isInRepository(change.before)
      ? oldBytes
      : isInRepository(change.after)
        ? newBytes
        : undefined;
    // Git leaves the endings of a file alone if its stored version has CRLF.
    const keepsEndings = oldBytes && newBytes && stored?.includes('\r\n');
    if (hasEndingsConverted(change.name) && !keepsEndings)
      [oldBytes, newBytes] = [oldBytes && withLf(oldBytes), newBytes && withLf(newBytes)];
    if (!oldBytes || !newBytes) return { ...change, oldBytes, newBytes };
    return oldBytes.equals(newBytes) && !change.isModeChanged ? [] : { ...change, oldBytes, newBytes };
  });
}

async function copiesOf({ folder, uncommitted }: Snapshot): Promise<Buffer> {
  const length = uncommitted.reduce((last, { copy }) => Math.max(last, copy?.[1] ?? 0), 0);
  const copies = length > 0 ? await readFile(copiesFile(folder)) : Buffer.alloc(0);
  if (copies.length < length) throw new ReviewProblem('no-start');
  return copies;
}

function withLf(bytes: Buffer): Buffer {
  if (!bytes.includes('\r\n')) return bytes;
  return Buffer.from(bytes.toString('latin1').replaceAll('\r\n', '\n'), 'latin1');
}

function objectsOf(changes: Change[]): string[] {
  const versions = changes.flatMap(({ notCopied, before, after }) => (notCopied ? [] : [before, after]));
  return [...new Set(versions.filter(isInRepository).map(({ id }) => id))];
}

function takeRoom(
  { name, before, after }: Change,
  sizes: Map<string, number>,
  room: Room,
): NotCopied | undefined {
  const [oldSize = 0, newSize = 0] = [before, after].map((version) => {
    const size = version?.copy ? version.copy[1] - version.copy[0] : sizes.get(version?.id ?? '');
    if (version && size === undefined) throw new ReviewProblem('object-gone', shownName(name));
    return size;
  });
  if (Math.max(oldSize, newSize) > LIMITS.fileBytes) return 'large';
  if (oldSize + newSize > room.bytes) return 'limit';
  room.bytes -= oldSize + newSize;
  return undefined;
}

async function catFile(own: OwnGitFolder, flag: string, ids: string[]): Promise<Buffer> {
  if (ids.length === 0) return Buffer.alloc(0);
  return own.run(['cat-file', flag, '--buffer'], { input: Buffer.from(`${ids.join('\n')}\n`) });
}

async function sizesOf(own: OwnGitFolder, ids: string[]): Promise<Map<string, number>> {
  const lines = String(await catFile(own, '--batch-check', ids)).matchAll(/^(\w+) blob (\d+)$/gm);
  return new Map([...lines].map(([, id = '', size]) => [id, Number(size)]));
}

async function readObjects(
  own: OwnGitFolder,
  ids: string[],
  sizes: Map<string, number>,
): Promise<Map<string, Buffer>> {
  const output = await catFile(own, '--batch', ids);
  let offset = 0;
  return new Map(
    ids.map((id) => {
      const size = sizes.get(id) ?? 0;
      const heading = `${id} blob ${size}\n`;
      const start = offset + heading.length;
      if (output.toString('latin1', offset, start) !== heading) throw new ReviewProblem('object-gone', id);
      offset = start + size + 1;
      return [id, output.subarray(start, start + size)];
    }),
  );
}
