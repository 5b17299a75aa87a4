import type { Session } from '../../../agents/sessions/types';
import { comparable } from '../../../pets/base/paths';
import { treeHolding } from '../../review/git/trees';
import type { OpenTurn } from '../../review/open-turn';
import type { ActivityLog } from './activity-log';
import type { Snapshots } from './snapshots';

/** What the start and the end of a turn need to know of the hub. The first two change. */
export interface Context {
  /** The trusted ones of all windows. */
  folders: string[];
  live: Record<string, Session>;
  readonly activity: ActivityLog;
  readonly snapshots: Snapshots;
}

/** By other sessions, at work or not. */
export function treesLivedIn({ live }: Context, turn: OpenTurn): string[] {
  return topsOf(
    Object.entries(live).flatMap(([key, { parent, hasEnded, cwd, project }]) =>
      key === turn.key || parent === turn.key || hasEnded ? [] : [cwd ?? project],
    ),
  );
}

/** By other sessions, during a turn. */
export function treesWorkedIn({ activity }: Context, turn: OpenTurn): string[] {
  return topsOf(activity.turnsBeside(turn).map(({ cwd }) => cwd));
}

/** Of the trees that hold these folders, made comparable. */
function topsOf(folders: (string | undefined)[]): string[] {
  const trees = [...new Set(folders)].flatMap((folder) => (folder && treeHolding(folder)) || []);
  return trees.map(({ root }) => comparable(root));
}
