import { AGENTS } from '../registry';
import { Claims, type Owner } from './claims';
import { contextOf } from './context';
import { Drafts } from './drafts';
import type { Entry, FileSpec, Obstacle, Part, SetupContext } from './entries';
import { forgetParsedText } from './formats/json-document';
import type { Site } from './plan';
import { settingIn } from './read-config';
import type { Receipts } from './receipts';
import { partsAt, type SetupEnv, type SetupTarget } from './scope';
import { unrecordedUser } from './unrecorded-user';

/** Gives each target its view of the disk. They share the drafts, so a file is read once however many use it. */
export function withSites<Target extends SetupTarget, Result>(
  env: SetupEnv,
  { memos, claims: stored = [], damage }: Receipts,
  targets: Target[],
  work: (sites: (Site & { target: Target })[], drafts: Drafts, claims: Claims) => Result,
): Result {
  const claims = new Claims(stored);
  const files = filesOf(env, targets, claims);
  for (const { file } of files) env.onRead?.(file);
  const drafts = new Drafts(memos, files, damage);
  const siteOf = <T extends SetupTarget>(target: T): Site & { target: T } => {
    const { agent, project } = target;
    const owner = { agent: agent.id, project };
    const otherUser = (entry: Entry): Owner | undefined => {
      const claimant = claims.otherUser(owner, entry);
      if (claimant || entry.kind !== 'block') return claimant;
      const neighbours = AGENTS.filter((other) => other !== agent).map((other) =>
        siteOf({ agent: other, project }),
      );
      return unrecordedUser(entry, neighbours);
    };
    const isUnrecordedUser = (entry: Entry): boolean =>
      entry.kind === 'block' && unrecordedUser(entry, [site]) !== undefined;
    const site = {
      target,
      owner,
      context: contextWith(env, target, claims, drafts),
      drafts,
      claims,
      otherUser,
      isUnrecordedUser,
    };
    return site;
  };
  try {
    return work(targets.map(siteOf), drafts, claims);
  } finally {
    forgetParsedText();
  }
}

/** Every file that the targets' parts can be in. */
export function filesOf(env: SetupEnv, targets: SetupTarget[], claims = new Claims([])): FileSpec[] {
  return targets.flatMap((target) => {
    const context = contextWith(env, target, claims);
    return partsAt(target).flatMap((part) => part.entries(context).map((entry) => entry.target));
  });
}

/** With the files as the plan so far would leave them. */
export function obstacleTo(part: Part, { context }: Site): Obstacle | undefined {
  return part.obstacle?.(context, context.readSetting);
}

function contextWith(env: SetupEnv, target: SetupTarget, claims: Claims, drafts?: Drafts): SetupContext {
  const context = contextOf(
    env,
    target,
    claims.repositoryOf({ agent: target.agent.id, project: target.project }),
  );
  if (!drafts) return context;
  return {
    ...context,
    readSetting: (file, ...keys) =>
      context.exists(file) || drafts.mayEdit(file) ? settingIn(drafts, file, keys) : { file },
  };
}
