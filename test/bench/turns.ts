import { IS_WINDOWS, sleep } from '../support/scratch';
import { commandMedians, EMPTY_NODE, median, medians } from './measure';

/**
 * Plays one headless turn. The times are taken where the model is asked, so that an agent's start and its exit are no
 * part of its calls.
 */
export async function timedTurn(lab, calls, stepOf) {
  const [begun, asked] = [performance.now(), []];
  const steps = Array.from({ length: calls + 1 }, (_, index) => () => {
    asked[index] ??= performance.now();
    return index < calls ? stepOf(index) : undefined;
  });
  lab.model.requests.length = 0;
  const { stdout, stderr } = await lab.headless(lab.model.script(...steps));
  if (asked.length <= calls) throw new Error(`${lab.agent.name} stopped early:\n${stdout}${stderr}`);
  // The first call pays for what the agent loads late.
  return { start: asked[0] - begun, call: (asked[calls] - asked[1]) / (calls - 1) };
}

async function emptyNode(home) {
  const run = () => home.run(process.execPath, ['-e', '0']);
  return (IS_WINDOWS ? await medians({ node: run }, 3) : commandMedians(home, { node: EMPTY_NODE }, 5)).node;
}

/**
 * Takes turns among the labs, after one turn each to warm up. Gives the medians of `plain`, and for each other lab those of
 * what it added to `plain` in the same round. `node` is an empty Node in those rounds, since a machine's speed drifts.
 */
export async function medianTurns(labs, rounds, calls, stepOf) {
  const names = Object.keys(labs);
  const played = [];
  for (let round = 0; round <= rounds; round += 1) {
    const turns = {};
    for (const name of round % 2 ? names : names.toReversed()) {
      turns[name] = await timedTurn(labs[name], calls, (index) => stepOf(labs[name], index));
      // With the editor closed, the last hooks are still being reduced.
      await sleep(300);
    }
    if (round > 0) played.push({ ...turns, node: await emptyNode(labs.plain.scratch) });
  }
  const figure = (name, key) =>
    median(played.map((turns) => turns[name][key] - (name === 'plain' ? 0 : turns.plain[key])));
  const figures = names.map((name) => [name, { start: figure(name, 'start'), call: figure(name, 'call') }]);
  return { ...Object.fromEntries(figures), node: median(played.map(({ node }) => node)) };
}
