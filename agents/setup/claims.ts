import { existsSync } from 'node:fs';
import { isSamePath } from '../../pets/base/paths';
import { realPathOf } from '../../pets/base/real-path';
import type { Entry, PartId } from './entries';
import type { Claim } from './receipts';
import type { Repository } from './repository';

/** Whose setup it is: an agent's id, and a project unless it is global. */
export type Owner = Pick<Claim, 'agent' | 'project'>;

export const isSameOwner = (a: Owner, b: Owner): boolean =>
  a.agent === b.agent && isSamePath(a.project, b.project);

/** Receipts store this, so it never changes. */
function placeOf(entry: Entry): string {
  if ('path' in entry) return JSON.stringify(entry.path);
  return entry.kind === 'block' ? entry.markers.start : entry.kind;
}

/** Which setups use which entries, as the plan so far would leave it. */
export class Claims {
  private readonly realPaths = new Map<string, string>();

  constructor(public all: Claim[]) {}

  /** Only the files in use now count: the same agent may be set up in a second config folder. */
  has(owner: Owner, part: PartId, entries: Entry[]): boolean {
    return this.all.some((claim) => isFor(claim, owner, part, entries));
  }

  hasGlobally({ agent }: Owner, part: PartId): boolean {
    return this.all.some((claim) => isSameOwner(claim, { agent }) && claim.part === part);
  }

  /** Another setup that has this very entry, perhaps through a link. A folder that was deleted needs nothing. */
  otherUser(owner: Owner, entry: Entry): Owner | undefined {
    const place = placeOf(entry);
    return this.all.find(
      (claim) =>
        claim.place === place &&
        !isSameOwner(claim, owner) &&
        this.realPath(claim.file) === this.realPath(entry.target.file) &&
        (claim.project === undefined || existsSync(claim.project)),
    );
  }

  /** That of the claim made first, which is the last to be repaired. */
  repositoryOf(owner: Owner): Repository | undefined {
    return this.all.find((claim) => isSameOwner(claim, owner))?.repository;
  }

  add(owner: Owner, part: PartId, entries: Entry[], repository: Repository | undefined): void {
    const wanted = entries.filter(({ unwanted }) => !unwanted);
    this.drop(owner, part, entries);
    this.all.push(
      ...wanted.map((entry) => ({
        ...owner,
        part,
        file: entry.target.file,
        place: placeOf(entry),
        repository,
      })),
    );
  }

  drop(owner: Owner, part: PartId, entries: Entry[]): void {
    this.all = this.all.filter((claim) => !isFor(claim, owner, part, entries));
  }

  private realPath(file: string): string {
    const realPath = this.realPaths.get(file) ?? realPathOf(file);
    this.realPaths.set(file, realPath);
    return realPath;
  }
}

function isFor(claim: Claim, owner: Owner, part: PartId, entries: Entry[]): boolean {
  return (
    isSameOwner(claim, owner) &&
    claim.part === part &&
    entries.some(({ target }) => isSamePath(target.file, claim.file))
  );
}
