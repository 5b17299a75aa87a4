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

/** The tops of the trees in which other sessions live, or have worked during a turn, made comparable. */
export function treesOfOthers({ live, activity }: Context, turn: OpenTurn): Set<string> {
  const living = Object.entries(live).flatMap(([key, { parent, hasEnded, cwd, project }]) =>
    key === turn.key || parent === turn.key || hasEnded ? [] : [cwd ?? project],
  );
  const folders = new Set([...living, ...activity.turnsBeside(turn).map(({ cwd }) => cwd)]);
  const trees = [...folders].flatMap((folder) => (folder && treeHolding(folder)) || []);
  return new Set(trees.map(({ root }) => comparable(root)));
}
