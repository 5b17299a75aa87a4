import { EventEmitter, on } from 'node:events';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { vi } from 'vitest';
import { hookEvent } from '../../agents/payloads/hook-event';
import { EventSender } from '../../agents/payloads/plugin-sender';
import { timeOf } from '../../agents/payloads/timestamp';
import { ROOT } from '../../extension/dev/folders';
import { HOUR, MINUTE, SECOND } from '../../pets/base/clock';
import { Story } from '../support/story';

export const RECORDINGS = path.join(ROOT, 'test', 'fixtures', 'recordings');
export const HOME_VARIABLES = { HOME: '/home/user', USERPROFILE: '/home/user' };

const PROJECT = '/home/user/project';
const AGENT_PID = 7;
/** How often the recorder looked at a status file or log. */
const POLL_MS = 25;

export function linesOf(name) {
  const text = readFileSync(path.join(RECORDINGS, `${name}.jsonl`), 'utf8');
  return text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
}

/** As in a new process of the agent. */
async function loadPlugin(agent) {
  vi.stubGlobal('OPENPETS_SETTINGS', {});
  delete globalThis[Symbol.for(`openpets-editor.${agent}.1`)];
  return (await import(`../../agents/known/${agent}/plugin.ts`)).default;
}

/** Each stands for an agent's side of our real plugin, and gives a function that takes one line of a recording. */
const PLUGIN_HOSTS = {
  async opencode(directory) {
    const hooks = await (await loadPlugin('opencode')).server({ directory });
    return ({ event, payload = {} }) =>
      hooks[event] ? hooks[event](payload.input, payload.output) : hooks.event({ event: payload });
  },
  async opencode2(directory) {
    const [bus, hooks] = [new EventEmitter(), {}];
    hooks.cleanup = await (await loadPlugin('opencode')).setup({
      location: { directory },
      tool: { hook: (name, handler) => Object.assign(hooks, { [`tool.${name}`]: handler }) },
      event: {
        async *subscribe(options) {
          for await (const [envelope] of on(bus, 'event', options)) yield envelope;
        },
      },
    });
    return ({ event, payload }) =>
      hooks[event] ? hooks[event](payload) : bus.emit('event', payload) && setImmediate();
  },
  async kilo(directory) {
    const { readable, writable } = new TextEncoderStream();
    const writer = writable.getWriter();
    const client = { _client: { get: async () => ({ data: readable }) } };
    const hooks = await (await loadPlugin('kilo')).server({ directory, client });
    return ({ event, payload = {} }) => {
      if (event === 'stream')
        return writer.write(`data: ${JSON.stringify({ payload })}\n\n`).then(() => setImmediate());
      return hooks[event] ? hooks[event](payload.input, payload.output) : hooks.event({ event: payload });
    };
  },
  async pi(cwd) {
    const handlers = {};
    await (await loadPlugin('pi'))({
      on: (name, handler) => Object.assign(handlers, { [name]: handler }),
      registerCommand() {},
    });
    return ({ event, payload, session, idle }) =>
      handlers[event]?.(payload, {
        cwd,
        isIdle: () => idle,
        sessionManager: { getSessionId: () => session },
      });
  },
};

/** An entry was written within one look before it was seen, and not before its own time. */
function writtenAt(seenAt, { timestamp, statusUpdatedAt = timeOf({ timestamp }) }) {
  return Math.min(seenAt, Math.max(seenAt - POLL_MS, statusUpdatedAt));
}

/** A recording's runs, each a list of `{ t }` with an `event`, a `log` entry or a `status`, with `t` as the agent's clock had it. */
export async function runsOf(name) {
  const program = name.includes('claude') ? 'claude' : path.dirname(name);
  const lines = linesOf(name);
  const { epoch = HOUR } = lines[0];
  const directory = /"directory":"([^"]+)"/.exec(JSON.stringify(lines))?.[1] ?? PROJECT;
  const runs = [];
  let [t, take] = [];
  const emit = (event) => event && runs.at(-1).push({ t, event });
  const takeHook = ({ event, payload }) =>
    emit(hookEvent({ args: ['--agent', program, '--event', event], env: HOME_VARIABLES, payload }));
  const sending = vi.spyOn(EventSender.prototype, 'send').mockImplementation(emit);
  for (const line of lines) {
    t = epoch + line.t;
    // OpenCode 2's service outlives each run, and so does its plugin.
    if (runs.length === 0 || (line.user === 'run' && name !== 'opencode2/service')) {
      runs.push([]);
      take = (await PLUGIN_HOSTS[program]?.(directory)) ?? takeHook;
    }
    const { log, status } = line;
    const lastLoggedAt = runs.at(-1).findLast((step) => step.log)?.t ?? 0;
    if (log) runs.at(-1).push({ t: Math.max(lastLoggedAt, writtenAt(t, log)), log });
    if (status) runs.at(-1).push({ t: writtenAt(t, status), status });
    vi.setSystemTime(t);
    if (line.event) await take(line);
  }
  vi.useRealTimers();
  sending.mockRestore();
  return runs.filter((run) => run.length > 0).map((run) => run.sort((a, b) => a.t - b.t));
}

export function play(run, onStep = undefined) {
  const story = new Story({ now: run[0]?.t }).window('here').running(AGENT_PID, { hasTerminal: false });
  // A status is only asked of an agent at rest when its process is known.
  const hookPid = run.some(({ log, status }) => log ?? status) ? AGENT_PID : undefined;
  story.onStep = onStep && ((before) => onStep(story.state, before));
  for (const { t, event, log, status } of run) {
    story.after(Math.max(0, t - story.now));
    if (event) story.input({ type: 'event', event, hookPid });
    else if (log) story.write(log);
    else story.writeStatus(status);
  }
  // Long enough for a last stop to stand.
  story.after(990);
  const held = Object.values(story.state.sessions.live).find(({ stop }) => stop);
  return held ? story.after(held.stop.holdMs) : story;
}

/** The same run with the editor closed: a hub finds its events in the inbox, and its log and status as they were left. */
export function playFromInbox(run) {
  const story = new Story({ now: run.at(-1).t + MINUTE }).running(AGENT_PID, { hasTerminal: false });
  const process = { pid: AGENT_PID, lineage: [AGENT_PID], shared: false };
  story.log = run.flatMap(({ t, log }) => (log ? { entry: log, at: t } : []));
  const last = run.findLast(({ status }) => status);
  story.statusFile = last && { fields: last.status, at: last.t };
  for (const { t, event } of run) if (event) story.input({ type: 'event', event, left: { at: t, process } });
  return story.window('here').after(10 * SECOND);
}

/**
 * The states that the rows go through, with `+n` for subagents, and `passed` or `failed` at each test verdict. A result
 * that outlives its row is there too, as the pet plays it out.
 */
export function timelineOf(run) {
  const words = [];
  let shown = 'gone';
  play(run, ({ sessions: after, cues }, { sessions: before }) => {
    if (after === before) return;
    const cue = cues.findLast(({ ended, cause, reaction }) => ended && reaction && cause !== 'greeting');
    // A turn that ends on failing tests is a success of the agent's, but the pet flinches.
    const wasStopped = Object.values(before.live).some(({ stop }) => stop);
    const result = cue?.cause === 'state' ? cue.reaction : cue && wasStopped && 'success';
    if (result && Object.keys(after.live).length === 0 && shown !== 'gone' && shown !== result)
      words.push(result);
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
