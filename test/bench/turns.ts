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

/** Takes turns among the labs, after one turn each to warm up. Gives each one's medians. */
export async function medianTurns(labs, rounds, calls, stepOf) {
  const turns = Object.fromEntries(Object.keys(labs).map((name) => [name, []]));
  for (let round = 0; round <= rounds; round += 1) {
    for (const [name, lab] of Object.entries(labs)) {
      const turn = await timedTurn(lab, calls, (index) => stepOf(lab, index));
      if (round > 0) turns[name].push(turn);
    }
  }
  return Object.fromEntries(
    Object.entries(turns).map(([name, all]) => [
      name,
      { start: median(all.map(({ start }) => start)), call: median(all.map(({ call }) => call)) },
    ]),
  );
}
