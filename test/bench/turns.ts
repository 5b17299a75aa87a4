import { sleep } from '../support/scratch';
import { median } from './measure';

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

/**
 * Takes turns among the labs, after one turn each to warm up. Gives the medians of `plain`, and for each other lab those of
 * what it added to `plain` in the same round.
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
    if (round > 0) played.push(turns);
  }
  const figure = (name, key) =>
    median(played.map((turns) => turns[name][key] - (name === 'plain' ? 0 : turns.plain[key])));
  return Object.fromEntries(
    names.map((name) => [name, { start: figure(name, 'start'), call: figure(name, 'call') }]),
  );
}
