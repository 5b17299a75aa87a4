import { spawnSync } from 'node:child_process';
import { posixQuote } from '../../agents/launcher/quoting';

export function percentile(values, fraction) {
  return values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * fraction))];
}

export const median = (values) => percentile(values, 0.5);

export async function timeOf(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

export const EMPTY_NODE = `${posixQuote(process.execPath)} -e 0`;

/** Timed by bash 5, because starting a program from this large process would add milliseconds to each. */
export function commandMedians(home, commands, rounds = 60) {
  const timed = Object.values(commands).map(
    (command) => `start=$EPOCHREALTIME; ${command} >/dev/null; echo $start $EPOCHREALTIME; sleep 0.02`,
  );
  const { stdout } = spawnSync('bash', ['-c', `for _ in $(seq ${rounds}); do ${timed.join('; ')}; done`], {
    env: home.env,
    encoding: 'utf8',
  });
  const times = stdout
    .trim()
    .split('\n')
    .map((line) => line.split(' ').reduce((start, end) => (end - start) * 1000));
  return Object.fromEntries(
    Object.keys(commands).map((name, index) => [
      name,
      median(times.filter((_, run) => run % timed.length === index)),
    ]),
  );
}

/** Takes turns, so that a busy moment of the machine hits every candidate alike. */
export async function medians(candidates, rounds = 60) {
  const times = Object.fromEntries(Object.keys(candidates).map((name) => [name, []]));
  for (let round = 0; round < rounds; round += 1) {
    for (const [name, work] of Object.entries(candidates)) times[name].push(await timeOf(work));
  }
  return Object.fromEntries(Object.entries(times).map(([name, values]) => [name, median(values)]));
}

export function report(what, value, unit, limit = undefined, note = '') {
  const verdict = limit === undefined ? '' : `${value <= limit ? 'meets ' : 'MISSES'} ≤ ${limit}`;
  console.log(
    `  ${what.padEnd(58)} ${value.toFixed(Number.isInteger(value) ? 0 : 2).padStart(9)} ${unit.padEnd(6)} ${verdict.padEnd(16)} ${note}`.trimEnd(),
  );
}

export function reportRatio(what, ms, baselineMs, limit) {
  report(what, ms / baselineMs, '×', limit, `${ms.toFixed(1)} against ${baselineMs.toFixed(1)}`);
}

export function required(provided) {
  if (provided.missing) throw new Error(provided.missing);
  return provided;
}
