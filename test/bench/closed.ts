import { inboxFolder, keepOpen } from '../../agents/inbox/folder';
import { leaveEntry } from '../../agents/inbox/leave';
import { posixQuote } from '../../agents/launcher/quoting';
import { idleProcess } from '../support/hub';
import { until } from '../support/scratch';
import { HeadlessWindow } from '../support/window';
import { installedHook } from './commands';
import { commandMedians, EMPTY_NODE, median, report, reportRatio } from './measure';

async function benchHooks(home) {
  await home.configure('claude', '--global');
  const hook = (hook_event_name, session_id) => {
    const payload = { hook_event_name, session_id, tool_name: 'Bash', tool_input: { command: 'make' } };
    return `${installedHook(home)} <<< ${posixQuote(JSON.stringify(payload))}`;
  };
  const ms = commandMedians(home, {
    node: EMPTY_NODE,
    routine: hook('PreToolUse', 'working'),
    kept: hook('PermissionRequest', 'asking'),
    // The event is reduced in the background, which must not slow the baseline.
    rest: 'sleep 0.25',
  });
  reportRatio('Hook of a tool call, editor closed', ms.routine, ms.node, 0.15);
  reportRatio('Hook that leaves its event, editor closed', ms.kept, ms.node, 0.15);
}

/** Ten agents that wait, each after as many events as the inbox keeps. */
function fillInbox(home) {
  const folder = inboxFolder(home.machine);
  keepOpen(folder);
  for (let agent = 0; agent < 10; agent += 1) {
    const who = { agent: 'pi', session: `s${agent}`, pid: idleProcess(home).pid };
    for (let index = 0; index < 100; index += 1) {
      const kind = index === 99 ? 'wait-start' : index % 2 === 0 ? 'turn-start' : 'turn-end';
      const event = { ...who, kind, outcome: 'success' };
      leaveEntry(folder, { at: Date.now() - 60_000 + index * 500, delivery: `${agent}${index}`, event });
    }
  }
}

async function catchUp(home) {
  fillInbox(home);
  const start = performance.now();
  const window = await HeadlessWindow.open(home);
  await until(() => window.model.waiting.length === 10);
  const rows = performance.now() - start;
  await until(() => window.alerts.length === 10);
  const alerts = performance.now() - start;
  await home.dispose();
  return { rows, alerts };
}

export async function benchClosed(newHome) {
  await benchHooks(newHome());
  const runs = [];
  for (let run = 0; run < 5; run += 1) runs.push(await catchUp(newHome()));
  report('A new hub with a full inbox shows every wait', median(runs.map(({ rows }) => rows)), 'ms', 2000);
  report('It has alerted for each', median(runs.map(({ alerts }) => alerts)), 'ms', 2000);
}
