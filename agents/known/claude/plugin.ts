import { type Fields, fieldsOf, textOf } from '../../../pets/base/json';
import { HOME_FOLDER_NAME, MACHINE_NAME_FILES } from '../../../pets/base/machine';
import { INBOX_NAME, OPEN_MS, OPEN_NAME } from '../../inbox/folder';
import { JOURNAL_VERSION, type Journal, journalNames, MAX_NOTES, type Note } from '../../inbox/journal';
import type { PluginSettings } from '../../payloads/plugin-sender';
import { toolEventOf } from './tool-events';

declare const OPENPETS_SETTINGS: PluginSettings;

/**
 * The mod. It runs in Claude's sandbox, which has no Node. Claude reads its source for the events and the calls on `$`,
 * so these must be spelled out, and `$` may only be passed to functions.
 */
interface Engine {
  plugin: { root: string };
  env: { get(name: string): Promise<string | undefined> };
  fs: {
    read(file: string): Promise<string>;
    stat(file: string): Promise<{ mtimeMs: number }>;
    write(file: string, text: string): Promise<void>;
  };
  clock: { sleep(ms: number): Promise<void>; after(ms: number, work: () => void): unknown };
  session: { usage(): Promise<unknown> };
}

type Next = ((event: Fields) => Promise<unknown>) & { origin?: { plugin?: string } };
type Handler = ($: Engine, event: Fields, next: Next) => Promise<unknown>;
type On = (name: string, ...rest: [Handler] | [matcher: Fields, handler: Handler]) => void;

/** By then Claude is waiting for the tool or the model, and one write takes all the notes of a quick call. */
const WRITE_DELAY_MS = 100;
/** The longest that a slow disk may hold up a hook that should follow the notes. */
const WRITE_DEADLINE_MS = 100;
const MEASURE_EVERY_MS = 2000;
/** Each handler costs a call about 1.5 ms. Reads are over in a moment, so the end of their batch tells of theirs. */
const NO_QUICK_TOOL = /^(?!(?:Read|Grep|Glob)$)/;
const SMALLEST_STEP_MS = 1 / 64;

let journal: Journal | undefined;
let inbox: Promise<string> | undefined;
let writes: Promise<void> | undefined;
let isUnwritten = false;
let measuredAt = 0;

async function machineName($: Engine): Promise<string | undefined> {
  for (const file of MACHINE_NAME_FILES) {
    const name = (await $.fs.read(file).catch(() => '')).trim();
    if (name) return name;
  }
  return undefined;
}

async function findInbox($: Engine): Promise<string> {
  const isWindows = !$.plugin.root.startsWith('/');
  const userHome = await (isWindows ? $.env.get('USERPROFILE') : $.env.get('HOME'));
  const machine = isWindows ? undefined : await machineName($);
  return `${OPENPETS_SETTINGS.home ?? `${userHome}/${HOME_FOLDER_NAME}`}/run/${machine ?? 'local'}/${INBOX_NAME}`;
}

async function write($: Engine): Promise<void> {
  inbox ??= findInbox($);
  const folder = await inbox;
  // A write makes missing folders, and so would bring back a home that was deleted.
  const { mtimeMs } = await $.fs.stat(`${folder}/${OPEN_NAME}`);
  const names = journal && journalNames(journal.agent, journal.session);
  const name = OPENPETS_SETTINGS.projectLocal ? names?.project : names?.global;
  if (name && Date.now() - mtimeMs < OPEN_MS) await $.fs.write(`${folder}/${name}`, JSON.stringify(journal));
}

/** Gives the writes that are under way, if any. Each holds all the notes, so the next makes up for one that failed. */
function writeNow($: Engine): Promise<void> | undefined {
  if (!isUnwritten) return writes;
  isUnwritten = false;
  const last = harmlessly(async () => {
    await writes;
    await write($);
  }).then(() => {
    if (writes === last) writes = undefined;
  });
  writes = last;
  return last;
}

function note($: Engine, content: Omit<Note, 'at'>): void {
  if (!journal) return;
  const at = Math.max(Date.now(), (journal.notes.at(-1)?.at ?? 0) + SMALLEST_STEP_MS);
  journal.notes = [...journal.notes.slice(1 - MAX_NOTES), { at, ...content }];
  if (!isUnwritten) $.clock.after(WRITE_DELAY_MS, () => void writeNow($));
  isUnwritten = true;
}

function noteContext($: Engine, usage: unknown): void {
  const { percent } = fieldsOf(fieldsOf(usage).context);
  const last = journal?.notes.findLast(({ contextPercent }) => contextPercent !== undefined);
  if (typeof percent === 'number' && percent !== last?.contextPercent) note($, { contextPercent: percent });
}

/** Claude itself measures only after a turn, which can take an hour. */
function measureNowAndThen($: Engine): void {
  if (Math.abs(Date.now() - measuredAt) < MEASURE_EVERY_MS) return;
  measuredAt = Date.now();
  $.session
    .usage()
    .then((usage) => noteContext($, usage))
    .catch(() => undefined);
}

/** `payload` is what a settings hook would get. */
function hear($: Engine, payload: Fields): void {
  const session = textOf(payload.session_id);
  if (session && session !== journal?.session)
    journal = { version: JOURNAL_VERSION, agent: 'claude', session, notes: [] };
  const calls = Array.isArray(payload.tool_calls) ? payload.tool_calls.map(fieldsOf) : [];
  for (const call of calls.filter(({ tool_name }) => !NO_QUICK_TOOL.test(String(tool_name))))
    hear($, { ...payload, ...call, tool_calls: undefined, hook_event_name: 'PostToolUse' });
  const event = toolEventOf(payload);
  if (event)
    note($, { event: { ...event, child: textOf(payload.agent_id), turn: textOf(payload.prompt_id) } });
  if (payload.hook_event_name === 'PostToolBatch') measureNowAndThen($);
  if (payload.hook_event_name === 'Stop') note($, {});
}

/** Claude reports a handler that throws as an error. */
async function harmlessly(work: () => unknown): Promise<void> {
  try {
    await work();
  } catch {
    // A pet is never worth an error in the agent.
  }
}

function onClassic($: Engine, event: Fields, next: Next): Promise<unknown> {
  void harmlessly(() => hear($, event));
  return next(event);
}

/** Our settings hook comes next, and the hub is to find the notes that came before it. */
async function beforeOurHook($: Engine, event: Fields, next: Next): Promise<unknown> {
  await harmlessly(() => {
    hear($, event);
    const written = writeNow($);
    return written && Promise.race([written, $.clock.sleep(WRITE_DEADLINE_MS)]);
  });
  return next(event);
}

/**
 * Of the events at a call's start, `classic.PreToolUse` does not name the subagent, and a handler of `tool.call` changes
 * how some tools run. Where an organisation withholds the classic events, no session is known, and nothing is noted.
 */
function onToolCheck($: Engine, event: Fields, next: Next): Promise<unknown> {
  void harmlessly(() => {
    const { tool, input, tool_use_id, agentId } = event;
    if (next.origin?.plugin === 'engine' && tool_use_id)
      hear($, {
        hook_event_name: 'PreToolUse',
        tool_name: tool,
        tool_input: input,
        tool_use_id,
        agent_id: agentId,
      });
  });
  return next(event);
}

function onMeasure($: Engine, event: Fields, next: Next): Promise<unknown> {
  void harmlessly(() => noteContext($, event));
  return next(event);
}

export function register(on: On): void {
  on('classic.SessionStart', onClassic);
  on('tool.check', onToolCheck);
  on('classic.PostToolUse', { tool_name: NO_QUICK_TOOL }, onClassic);
  on('classic.PostToolUseFailure', { tool_name: NO_QUICK_TOOL }, onClassic);
  on('classic.PostToolBatch', onClassic);
  on('classic.PermissionRequest', beforeOurHook);
  on('classic.SubagentStart', beforeOurHook);
  on('classic.SubagentStop', beforeOurHook);
  on('classic.Stop', beforeOurHook);
  on('classic.StopFailure', beforeOurHook);
  on('session.measure', onMeasure);
}
