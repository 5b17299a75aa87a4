import { mkdirSync, writeFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { Comparison } from '../../extension/review/compare/compare';
import { findGit } from '../../extension/review/git/program';
import { treeAt } from '../../extension/review/git/trees';
import { takeSnapshot } from '../../extension/review/snapshot/take';
import { git } from '../support/git';
import { sleep } from '../support/scratch';
import { medians, report, reportRatio } from './measure';

const [FOLDERS, FILES_EACH, UNCOMMITTED] = [1500, 20, 20];

async function makeRepository(home) {
  const fileOf = (folder, file) =>
    path.join(home.project, `part-${folder % 30}`, `module-${folder}`, `file-${file}.ts`);
  for (let folder = 0; folder < FOLDERS; folder += 1) {
    mkdirSync(path.dirname(fileOf(folder, 0)), { recursive: true });
    for (let file = 0; file < FILES_EACH; file += 1)
      writeFileSync(fileOf(folder, file), `// ${folder} ${file}\n`.repeat(40));
  }
  // Files that are as new as the index would be read by every command.
  await sleep(1100);
  for (const args of [['init'], ['add', '--all'], ['-c', 'gc.auto=0', 'commit', '--message', 'Start']])
    git(home, home.project, ...args);
  for (let folder = 0; folder < UNCOMMITTED; folder += 1)
    writeFileSync(fileOf(folder, folder % 2 ? 0 : 'new'), 'mine\n');
  return (text) => Promise.all([100, 200, 300].map((folder) => writeFile(fileOf(folder, 0), text)));
}

export async function benchReview(newHome) {
  const home = newHome();
  const edit = await makeRepository(home);
  const [program, tree] = [await findGit(home.machine, new AbortController().signal), treeAt(home.project)];
  const snapshots = [];
  const newFolder = (kind) => path.join(home.root, `${kind}-${snapshots.length}`);
  const snapshot = async () => {
    await edit(`round ${snapshots.length}\n`);
    snapshots.push(await takeSnapshot(program, tree, newFolder('snapshot')));
  };
  await snapshot();
  const delays = monitorEventLoopDelay({ resolution: 1 });
  delays.enable();
  const ms = await medians(
    {
      status: () => home.run('git', ['status', '--porcelain']),
      snapshot,
      comparison: () => new Comparison(program, newFolder('review')).add(...snapshots.slice(-2)),
    },
    21,
  );
  reportRatio('A snapshot of 30,000 files, against git status', ms.snapshot, ms.status, 3);
  reportRatio('Comparing two, against git status', ms.comparison, ms.status);
  report("The longest that either holds up the hub's thread", delays.max / 1e6, 'ms', 50);
  report('A snapshot on disk', snapshots[0].bytes / 1e6, 'MB');
}
