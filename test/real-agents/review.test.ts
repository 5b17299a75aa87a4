import { expect, it } from 'vitest';
import { readOpenTurns } from '../../extension/review/open-turn';
import { listReviews, readReview } from '../../extension/review/read';
import { mapValues } from '../../pets/base/json';
import { sidesOf } from '../extension/review/shop';
import { provideAgents } from '../support/provision';
import { IS_WINDOWS, until } from '../support/scratch';
import { describeWith, scratch } from '../support/testing';
import { HeadlessWindow } from '../support/window';
import { everythingStored, Lab } from './lab';
import { claude, codex, kilo, kimi, openCode1, qwen } from './programs';
import { editingTurn, IGNORED_SECRET, makeDirtyRepository, TURN_CHANGES } from './review-turn';

const provided = provideAgents();

describeWith('turn review with real agents', provided, () => {
  it.skipIf(IS_WINDOWS).each([claude, codex, openCode1, qwen, kilo, kimi])(
    'holds exactly what $name changed',
    async (agent) => {
      const home = scratch();
      const lab = await Lab.start(home, provided, agent);
      makeDirtyRepository(lab);
      await home.configure(agent.id, '--global');
      await HeadlessWindow.open(home, { folders: [home.project], reviewFolders: [home.project] });

      const run = await lab.headless(
        editingTurn(lab, () => until(() => readOpenTurns(home.machine).length > 0)),
      );
      expect(run.code, run.stdout + run.stderr).toBe(0);

      const { stdout, stderr } = await home.cli(['changes', '--json']);
      expect(stderr).toBe('');
      expect(JSON.parse(stdout)).toMatchObject({
        agent: agent.id,
        files: Object.entries(TURN_CHANGES).map(([path, { sides: _, ...counts }]) => ({ path, ...counts })),
        doubts: [],
      });
      const reviews = listReviews(home.machine);
      expect(reviews).toHaveLength(1);
      const sides = await sidesOf(home.machine, readReview(home.machine, reviews[0].summary.turn));
      expect(sides).toEqual(mapValues(TURN_CHANGES, (change) => change.sides));
      expect(everythingStored(home)).not.toContain(IGNORED_SECRET);
    },
  );
});
