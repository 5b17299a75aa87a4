// The built mod against an engine that fails in ways the real one cannot be made to. test/real-agents has the real one.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { DIST, until } from '../support/scratch';

const CANARY = 'CANARY_7f3a';
const PAYLOAD = {
  ...{ session_id: 's', tool: 'Bash', tool_name: 'Bash', tool_use_id: 'c', context: { percent: 90 } },
  ...{ input: { command: CANARY }, tool_input: { command: CANARY }, tool_response: { stdout: CANARY } },
};

function loaded(settings = {}) {
  const source = readFileSync(path.join(DIST, 'plugin-claude.js'), 'utf8').replace(
    /export \{[^}]*\};\s*$/,
    '',
  );
  const handlers = new Map();
  new Function('OPENPETS_SETTINGS', `${source}; return register`)(settings)((name, ...rest) =>
    handlers.set(name, rest.at(-1)),
  );
  return handlers;
}

function engineWith({ files = {}, root = '/mod', ...changes } = {}) {
  const written = new Map();
  const engine = {
    plugin: { root },
    env: { get: async (name) => ({ HOME: '/home/zoë', USERPROFILE: 'C:\\Users\\Zoë' })[name] },
    clock: {
      sleep: (ms) => new Promise((done) => setTimeout(done, ms)),
      after: (ms, work) => setTimeout(work, ms),
    },
    session: { usage: async () => ({}) },
    fs: {
      read: async (file) => files[file] ?? Promise.reject(new Error('ENOENT')),
      stat: async () => ({ mtimeMs: Date.now() }),
      write: async (file, text) => void written.set(file, text),
      ...changes,
    },
  };
  return { engine, written };
}

/** Raises every event, and checks that each is passed on once, and its answer back, as the very same object. */
async function raiseAll(handlers, engine, payload = PAYLOAD) {
  for (const [name, handler] of handlers) {
    const event = payload && Object.freeze({ ...payload, hook_event_name: /^classic\.(.*)/.exec(name)?.[1] });
    const [answer, passed] = [{}, []];
    const next = Object.assign(async (given) => passed.push(given) && answer, {
      origin: { plugin: 'engine' },
    });
    expect(await handler(engine, event, next), name).toBe(answer);
    expect(passed, name).toHaveLength(1);
    expect(passed[0], name).toBe(event);
  }
}

const fail = () => {
  throw new Error('The API has changed.');
};

it.each([
  ['an engine with nothing', {}],
  ['an engine that throws at a touch', new Proxy({}, { get: fail })],
  ['a disk that refuses', engineWith({ write: async () => fail() }).engine],
  ['a disk that never answers', engineWith({ write: () => new Promise(() => undefined) }).engine],
])('passes every event on unchanged with %s, and with events of another shape', async (_, engine) => {
  const handlers = loaded();
  for (const payload of [PAYLOAD, null, { session_id: 3, tool_input: 'x' }, PAYLOAD])
    await raiseAll(handlers, engine, payload);
});

it.each([
  [{ files: { '/etc/machine-id': 'id\n' } }, {}, '/home/zoë/.openpets-editor/run/id/inbox/claude.s.journal'],
  [
    { files: { '/etc/machine-id': '\n', '/proc/sys/kernel/hostname': 'box\n' } },
    { home: '/pets' },
    '/pets/run/box/inbox/claude.s.journal',
  ],
  [{}, { projectLocal: true }, '/home/zoë/.openpets-editor/run/local/inbox/claude.s.project.journal'],
  [
    { root: 'C:\\mod', files: { '/etc/machine-id': 'wsl' } },
    {},
    'C:\\Users\\Zoë/.openpets-editor/run/local/inbox/claude.s.journal',
  ],
])('keeps its last 100 notes, reduced, where the hub looks (%#)', async (machine, settings, file) => {
  const [handlers, { engine, written }] = [loaded(settings), engineWith(machine)];
  for (let round = 0; round < 30; round += 1) await raiseAll(handlers, engine);
  await until(() => written.size > 0);
  expect([...written.keys()]).toEqual([file]);
  const times = JSON.parse(written.get(file)).notes.map(({ at }) => at);
  expect([...new Set(times)].sort((a, b) => a - b)).toEqual(times);
  expect(times).toHaveLength(100);
  expect(written.get(file)).not.toContain(CANARY);
});

it.each([
  ['a week after the last editor', { stat: async () => ({ mtimeMs: Date.now() - 8 * 86_400_000 }) }, PAYLOAD],
  ['once our home is deleted', { stat: async () => fail() }, PAYLOAD],
  ['for an id that is a path', {}, { ...PAYLOAD, session_id: '../../x' }],
])('writes nothing %s', async (_, machine, payload) => {
  const { engine, written } = engineWith(machine);
  await raiseAll(loaded(), engine, payload);
  expect(written.size).toBe(0);
});
