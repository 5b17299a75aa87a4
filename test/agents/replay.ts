import { readFileSync } from 'node:fs';
import path from 'node:path';
import { OpenCodeTracker } from '../../agents/known/opencode/events';
import { PiTracker } from '../../agents/known/pi/events';
import { hookEvent } from '../../agents/payloads/hook-event';
import { NO_SESSIONS, reduce, updateSession } from '../../agents/sessions/reducer';
import { applyStatus } from '../../agents/sessions/status';
import { ROOT } from '../../extension/dev/folders';

export const RECORDINGS = path.join(ROOT, 'test', 'fixtures', 'recordings');

/** Each is given a way to emit events, and gives a function that takes one line of a recording. */
const ADAPTERS = {
  opencode: (emit) => {
    const tracker = new OpenCodeTracker(emit);
    return ({ event, payload = {} }) => {
      const { sessionID, callID = payload.id, tool } = payload.tool ? payload : (payload.input ?? {});
      if (event === 'chat.message') tracker.prompted(sessionID);
      else if (event === 'tool.execute.before')
        tracker.toolStarted(sessionID, callID, tool, payload.output?.args ?? payload.input);
      else if (event === 'tool.execute.after')
        tracker.toolEnded(sessionID, callID, (payload.output ?? payload.result)?.metadata?.exit);
      else if (event === 'dispose' || event === 'cleanup')
        for (const folder of ['/home/user/project', '/home/user/project/sub']) tracker.close(folder);
      else tracker.bus(event, payload.properties ?? payload.data);
    };
  },
  pi: (emit) => {
    const tracker = new PiTracker();
    return ({ event, payload, session }) => {
      const body = tracker.translate(event, payload);
      if (body) emit({ ...body, agent: 'pi', session, turn: tracker.turn });
    };
  },
};

const hookAdapter =
  (agent) =>
  (emit) =>
  ({ event, payload }) => {
    const translated = hookEvent({ args: ['--agent', agent, '--event', event], env: {}, payload });
    if (translated?.kind === 'session-end' && translated.outcome) emit({ ...translated, kind: 'turn-end' });
    if (translated) emit(translated);
  };

/** A recording's runs, each a list of `{ t, event }` and `{ t, status }`. */
export function runsOf(name) {
  const folder = path.dirname(name);
  const agent = name.includes('claude') ? 'claude' : folder.replace(/\d$/, '');
  const lines = readFileSync(path.join(RECORDINGS, `${name}.jsonl`), 'utf8')
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const runs = [];
  let take = () => undefined;
  let t = 0;
  for (const line of lines) {
    t = line.t;
    // OpenCode 2's service outlives each run, and so does its plugin.
    const startsRun = runs.length === 0 || (line.user === 'run' && name !== 'opencode2/service');
    if (startsRun) {
      runs.push([]);
      take = (ADAPTERS[agent] ?? hookAdapter(agent))((event) => runs.at(-1).push({ t, event }));
    }
    if (line.status) runs.at(-1).push({ t, status: line.status });
    if (line.event) take(line);
  }
  return runs.filter((run) => run.length > 0);
}

export function play(run, onStep = () => undefined) {
  return run.reduce((before, { t, event, status }) => {
    const [key] = Object.keys(before.live);
    const after = event
      ? reduce(before, event, t)
      : updateSession(before, key, t, (session) => applyStatus(session, { status, at: t }, t));
    onStep(after, before);
    return after;
  }, NO_SESSIONS);
}

/** The states that the rows go through, with `+n` for subagents, and `passed` or `failed` at each test verdict. */
export function timelineOf(run) {
  const words = [];
  let shown = 'gone';
  play(run, (after, before) => {
    const rows = Object.values(after.live).map(
      ({ state, children }) => state + (children.length > 0 ? `+${children.length}` : ''),
    );
    const look = rows.join('&') || 'gone';
    if (look !== shown) words.push(look);
    shown = look;
    for (const [key, { tests }] of Object.entries(after.live))
      if (tests && tests !== before.live[key]?.tests) words.push(tests.verdict);
  });
  return words.join(' ');
}
