// Files and config entries as users have them from each release. Add to these; never change them.
import path from 'node:path';
import { expect, it } from 'vitest';
import { readHistory } from '../extension/history/history-file';
import { runFolder } from '../pets/base/machine';
import { readPreferences } from '../pets/store/preferences';
import { installLauncher } from './support/hub';
import { posixIt, scratch } from './support/testing';
import { HeadlessWindow } from './support/window';

it('preferences, version 1', () => {
  const home = scratch();
  const stored = {
    defaultPet: 'bolt',
    agentPets: { claude: 'puddle' },
    workspacePets: { '/code/shop': 'miso' },
    petNames: { bolt: 'Sparky' },
    catalogOff: true,
  };
  home.write('.openpets-editor/preferences.json', { version: 1, ...stored });
  expect(readPreferences(home.machine)).toEqual({ ...stored, projectPets: {} });
});

it('receipts, version 1, bring a replaced server back', async () => {
  const home = scratch();
  const file = home.write(
    '.cursor/mcp.json',
    '{"mcpServers":{"openpets":{"command":"/h/.openpets-editor/bin/openpets","args":["mcp"]}}}',
  );
  const memos = { [file]: { 'displaced:["mcpServers","openpets"]': '{"command":"npx"}' } };
  home.write('.openpets-editor/setup/receipts.json', { version: 1, memos, createdFolders: [], projects: [] });
  await home.configure('cursor', '--global', '--remove');
  expect(home.read(file)).toBe('{"mcpServers":{"openpets":{"command":"npx"}}}');
});

it('state, version 1, keeps a wait', async () => {
  const home = scratch();
  const now = Date.now();
  const session = {
    ...{ agent: 'claude', id: 's', state: 'waiting', phase: 'active', unread: true, alerted: true },
    ...{ openedAt: now, lastEventAt: now, since: now, turnStartedAt: now },
    ...{
      tools: [],
      waits: [{ reason: 'approval', at: now }],
      children: [],
      endedTurns: [],
      endedCalls: [],
      endedChildren: [],
    },
  };
  const sessions = { live: { 'claude:s': session }, closed: [] };
  home.write(path.join(runFolder(home.machine), 'state.json'), {
    version: 1,
    changedAt: now,
    sessions,
    cues: [],
    leases: [],
    lastEvents: { claude: now },
  });
  expect((await HeadlessWindow.open(home)).saved).toMatchObject([session]);
});

it('an entry of the inbox, version 1', async () => {
  const home = scratch();
  const at = Date.now() - 1000;
  home.write(
    path.join(runFolder(home.machine), 'inbox', `${at}.0000000000000042.s0123456789abcdef.wait-start.json`),
    {
      version: 1,
      at,
      delivery: '42',
      event: {
        agent: 'codex',
        session: 's',
        kind: 'wait-start',
        reason: 'approval',
        activity: 'running',
        commandHash: 3,
      },
      process: { pid: process.pid, lineage: [process.pid], shared: false },
    },
  );
  expect((await HeadlessWindow.open(home)).sessions).toMatchObject([
    { state: 'waiting', since: at, process: { pid: process.pid } },
  ]);
});

posixIt('a hook entry', async () => {
  const home = scratch();
  await installLauncher(home);
  const window = await HeadlessWindow.open(home);
  const command =
    '~/.openpets-editor/bin/openpets hook --openpets-managed --agent copilot --event userPromptSubmitted --project-local --pet bolt >/dev/null 2>&1 || true';
  await home.run('/bin/sh', ['-c', command], { input: '{"sessionId":"s"}' });
  await window.untilState('thinking');
  expect(window.saved[0]).toMatchObject({
    agent: 'copilot',
    pet: 'bolt',
    projectLocal: true,
  });
});

it('the history, version 1', () => {
  const [home, now] = [scratch(), Date.now()];
  const turn = {
    ...{ id: 'claude:s@1', agent: 'claude', session: 's', label: 'shop', branch: 'main' },
    ...{ project: '/code/shop', cwd: '/code/shop/api', statusPath: '/h/.claude/projects/shop/s.jsonl' },
    ...{ startedAt: now - 9000, endedAt: now, outcome: 'error', failure: 'rate-limit', tests: 'failed' },
    ...{ waitedMs: 2000, waits: [{ reason: 'plan', at: now - 5000, ms: 2000 }], said: 'Stuck' },
  };
  const name = `${path.basename(runFolder(home.machine))}.json`;
  home.write(`.openpets-editor/history/${name}`, { version: 1, turns: [turn], clearedAt: now - 60_000 });
  expect(readHistory(home.machine, now)).toEqual([turn]);
});
