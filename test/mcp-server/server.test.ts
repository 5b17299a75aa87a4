import path from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, it } from 'vitest';
import { callHub } from '../../pets/ipc/client';
import { GUIDANCE } from '../../pets/speech/guidance';
import { givePet } from '../../pets/store/choices';
import { readPreferences, updatePreferences } from '../../pets/store/preferences';
import { sendEvent } from '../support/hub';
import { DIST, until } from '../support/scratch';
import { posixIt, scratch } from '../support/testing';
import { HeadlessWindow } from '../support/window';

const connect = (home, ...flags) => connectAs('Zed', home, ...flags);

async function connectAs(name, home, ...flags) {
  const client = new Client({ name, version: '1' });
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: [path.join(DIST, 'cli.js'), 'mcp', ...flags],
      env: home.env,
      cwd: home.project,
    }),
  );
  home.cleanUps.push(() => client.close());
  return Object.assign(client, {
    call: (tool, input) => client.callTool({ name: `openpets_${tool}`, arguments: input }),
  });
}

it('lists three flat, honestly annotated tools with the editor closed, and recovers when it opens', async () => {
  const home = scratch();
  const client = await connect(home);
  const { tools } = await client.listTools();
  expect(tools.map(({ name, annotations }) => [name, annotations.readOnlyHint])).toEqual([
    ['openpets_status', true],
    ['openpets_react', true],
    ['openpets_say', true],
  ]);
  expect(tools[2].inputSchema).toMatchObject({
    required: ['message'],
    properties: {
      message: { type: 'string', maxLength: 140 },
      reaction: { enum: expect.arrayContaining(['waving']) },
    },
  });
  expect(JSON.stringify(tools)).not.toMatch(/anyOf|oneOf|\$ref/);
  expect(client.getInstructions()).toContain('openpets_say');

  const status = await client.call('status');
  expect(status.isError).toBeFalsy();
  expect(status.structuredContent).toMatchObject({
    appRunning: false,
    unavailableReason: expect.stringContaining('Open VS Code'),
  });
  expect(await client.call('react', { reaction: 'waving' })).toMatchObject({
    isError: true,
    content: [{ text: expect.stringContaining('Carry on') }],
    structuredContent: { code: 'unavailable' },
  });

  const window = await HeadlessWindow.open(home);
  expect(await client.call('say', { message: 'Back again' })).toMatchObject({
    structuredContent: { ok: true, result: { shown: true } },
  });
  await until(() => window.speech.includes('Back again'));
  expect(window.model.view.lastEvents).toHaveProperty('zed');
});

it.each([
  ['say', { message: 'DB_PASS=hunter2' }],
  ['say', {}],
  ['react', { reaction: 'hunter2' }],
])('refuses %s %j with a code, and no echo', async (tool, input) => {
  const result = await (await connect(scratch())).call(tool, input);
  expect(result).toMatchObject({ isError: true, structuredContent: { code: 'invalid_params' } });
  expect(JSON.stringify(result)).not.toContain('hunter2');
});

it('keeps its --pet on stage while it runs, and says why another stands in', async () => {
  const home = scratch();
  const window = await HeadlessWindow.open(home);
  const client = await connect(home, '--pet', 'bolt');
  await client.call('react', { reaction: 'editing' });
  await until(
    () => window.model.cast.map(({ pet, pose }) => `${pet.id} ${pose}`).join() === 'miso idle,bolt editing',
  );
  await client.call('react', { reaction: 'idle' });
  await client.close();
  await until(() => window.model.cast.length === 1);
  expect((await (await connect(home, '--pet', 'ghost')).call('status')).structuredContent).toMatchObject({
    actualTargetPetId: 'miso',
    fallbackReason: 'pet_not_installed',
  });
});

posixIt(
  "is one session with its agent's hooks, even when started twice, and never hides a wait",
  async () => {
    const home = scratch();
    const window = await HeadlessWindow.open(home);
    await sendEvent(home, 'wait-start', { pid: process.pid });
    await connect(home);
    await (await connect(home)).call('say', { message: 'All good', reaction: 'success' });
    await until(() => window.model.cast[0].message === 'All good');
    expect(window.model.cast).toMatchObject([{ pose: 'waiting', state: 'waiting', session: 'pi:s' }]);
    expect(window.sessions).toHaveLength(1);
  },
);

it('answers an unknown method with -32601, and exits when stdin closes', async () => {
  const { code, stdout } = await scratch().cli(['mcp', '--pet', 'bolt'], {
    input: '{"jsonrpc":"2.0","id":1,"method":"server/discover"}\n',
  });
  expect([code, JSON.parse(stdout).error.code]).toEqual([0, -32_601]);
});

posixIt('an agent has the pet that was given last, whatever --pet its entries name', async () => {
  const home = scratch();
  const window = await HeadlessWindow.open(home);
  const onStage = (expected) =>
    until(() => window.model.cast.map(({ pet, pose }) => `${pet.id} ${pose}`).join() === expected, expected);
  await home.configure('zed', '--global', '--pet', 'bolt');
  expect(readPreferences(home.machine).agentPets).toEqual({ zed: 'bolt' });
  await updatePreferences(home.machine, (preferences) => givePet(preferences, { agent: 'zed' }, 'puddle'));
  await callHub(home.machine, 'pets.refresh', {});
  const [named, plain] = [await connect(home, '--pet', 'bolt'), await connect(home)];
  await named.call('react', { reaction: 'editing' });
  await onStage('miso idle,puddle editing');
  await plain.call('react', { reaction: 'testing' });
  await onStage('miso idle,puddle testing');

  await home.configure('pi', '--pet', 'bolt');
  await sendEvent(home, 'turn-start', { project: home.project, pet: 'puddle' });
  expect((await window.untilState('thinking')).pet).toBe('bolt');
  await home.configure('pi', '--no-pet');
  await until(() => window.sessions[0].pet === 'puddle');
});

it.each([
  ['claude', 'claude-code', '--global'],
  ['claude', 'claude-code', '--cwd=.'],
  ['gemini', 'gemini-cli-mcp-client', '--global'],
  ['qwen', 'qwen-cli-mcp-client-openpets', '--global'],
  ['kilo', 'kilo', '--global'],
  ['kimi', 'kimi-code', '--global'],
  ['opencode', 'opencode', '--global'],
  ['opencode', 'opencode', '--cwd=.'],
  ['copilot', 'Visual Studio Code', '--global'],
  ['zed', 'Zed', '--global'],
])(
  'leaves the guidance out of the handshake while %s, as %s, has it from a file (%s)',
  async (id, name, scope) => {
    const home = scratch();
    const guidanceFor = async (client) => (await connectAs(client, home)).getInstructions();
    await home.configure(id, scope);
    expect([await guidanceFor(name), await guidanceFor('other')]).toEqual([undefined, GUIDANCE]);
    await home.configure(id, scope, '--remove');
    expect(await guidanceFor(name)).toBe(GUIDANCE);
  },
);

it('keeps the guidance in the handshake when the file that has it is no longer imported', async () => {
  const home = scratch();
  await home.configure('claude', '--global', '--only', 'instructions');
  home.write('.claude/CLAUDE.md', '# Mine\n');
  expect((await connectAs('claude-code', home)).getInstructions()).toBe(GUIDANCE);
});
