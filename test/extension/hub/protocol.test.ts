import { once } from 'node:events';
import * as fs from 'node:fs';
import { connect } from 'node:net';
import path from 'node:path';
import { createOpenPetsClient } from '@open-pets/client';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { upstreamDiscoveryFiles } from '../../../extension/hub/server/upstream-discovery';
import { callHub } from '../../../pets/ipc/client';
import { discoveryFile } from '../../../pets/ipc/discovery';
import { serveCatalog } from '../../support/catalog-server';
import { discoveryOf, postHook, rawExchange } from '../../support/hub';
import { packFiles, writePack } from '../../support/packs';
import { until } from '../../support/scratch';
import { fc, posixIt, scratch } from '../../support/testing';
import { HeadlessWindow } from '../../support/window';

async function running() {
  const home = scratch();
  const window = await HeadlessWindow.open(home);
  const hub = discoveryOf(home);
  const line = (fields) =>
    `${JSON.stringify({ id: '1', version: 1, token: hub.token, method: 'hello', ...fields })}\n`;
  const onStage = () => window.model.cast.map(({ pet }) => pet.id).join();
  return {
    home,
    window,
    hub,
    line,
    onStage,
    // Its own 3 s would make this a test of the disk's speed.
    client: createOpenPetsClient({
      discoveryPath: upstreamDiscoveryFiles(home.machine)[0],
      responseTimeoutMs: 30_000,
    }),
  };
}

describe('the published OpenPets client', () => {
  it('greets, reads the status, lists pets, reacts and speaks', async () => {
    const { client, window } = await running();
    expect(await client.hello()).toMatchObject({ protocol: 'openpets-ipc', protocolVersion: 1 });
    expect(await client.status()).toMatchObject({
      ok: true,
      appRunning: true,
      defaultPet: { id: 'miso', builtIn: true, broken: false },
    });
    expect((await client.listPets()).pets.map(({ id }) => id)).toEqual(['miso', 'puddle', 'bolt']);
    expect(await client.say('Hello there', { reaction: 'testing' })).toMatchObject({ ok: true, shown: true });
    await until(() => window.model.cast[0].pose === 'testing');
    expect(window.model.cast[0].message).toBe('Hello there');
    await expect(client.say('cat ~/.netrc')).rejects.toMatchObject({
      code: 'invalid_params',
      message: expect.not.stringContaining('netrc'),
    });
  });

  it('holds a pet on stage until its last lease ends', async () => {
    const { client, onStage } = await running();
    const [first, second] = [
      await client.acquireLease({ requestedPetId: 'bolt' }),
      await client.acquireLease({ requestedPetId: 'bolt' }),
    ];
    expect(first).toMatchObject({ targetKind: 'explicit', actualTargetPetName: 'Bolt', leaseActive: true });
    await client.releaseLease(first.leaseId);
    await until(() => onStage() === 'miso,bolt');
    expect(await client.releaseLease(second.leaseId)).toEqual({ released: true });
    await until(() => onStage() === 'miso');
    expect(await client.acquireLease({ requestedPetId: 'ghost' })).toMatchObject({
      usingDefaultPet: true,
      fallbackReason: 'pet_not_installed',
    });
  });

  it('has an expired or unknown lease revived', async () => {
    const { client, home } = await running();
    const { leaseId } = await client.acquireLease({ requestedPetId: 'bolt' });
    vi.setSystemTime(Date.now() + 60_000);
    onTestFinished(() => vi.useRealTimers());
    expect(await client.status({ leaseId })).toMatchObject({ leaseActive: false });
    expect(await client.react('waving', { leaseId })).toMatchObject({ shown: true, leaseId });
    expect(await client.status({ leaseId })).toMatchObject({ leaseActive: true, actualTargetPetId: 'bolt' });
    expect(await client.heartbeatLease('from-before-a-restart')).toMatchObject({
      leaseId: 'from-before-a-restart',
    });
    await callHub(home.machine, 'lease.acquire', { sessionNonce: 'n' });
    expect(await callHub(home.machine, 'lease.heartbeat', { sessionNonce: 'n', leaseId: 'x' })).toMatchObject(
      { leaseId: 'x' },
    );
  });

  it('installs from the catalog, and still lists pets when there are hundreds', async () => {
    const { client, home } = await running();
    await serveCatalog(home);
    expect(await client.installPet('mochi')).toMatchObject({ petId: 'mochi', installed: true });
    const files = await packFiles();
    expect(
      await callHub(home.machine, 'pets.install-local', {
        path: writePack(home, 'p', files),
        kind: 'folder',
      }),
    ).toMatchObject({ petId: 'tofu' });
    for (let index = 0; index < 300; index += 1) writePack(home, `.codex/pets/pet-${index}`, files);
    expect((await client.listPets()).pets.length).toBeGreaterThan(200);
  });

  it('is told when the pet is paused', async () => {
    const { client, window } = await running();
    window.report({ paused: true });
    await until(async () => (await client.status()).paused);
    expect(await client.react('waving')).toMatchObject({ shown: false, reason: 'paused' });
  });
});

describe('the socket', () => {
  it("answers bad requests with the desktop app's codes", async () => {
    const { hub, line } = await running();
    const cases = [
      ['garbage\n', 'invalid_request'],
      ['[]\n', 'invalid_request'],
      ['x'.repeat(20_000), 'invalid_request'],
      [line({ id: 1 }), 'invalid_request'],
      [line({ version: 2 }), 'invalid_version'],
      [line({ token: 'wrong' }), 'invalid_token'],
      [line({ token: undefined }), 'invalid_token'],
      [line({ method: 'constructor' }), 'unknown_method'],
      [line({ method: 'pet.react', params: { reaction: 'dance' } }), 'invalid_params'],
      [line({ method: 'pet.say', params: { message: 'hi', leaseId: null } }), 'invalid_params'],
      [`${'['.repeat(16_000)}\n`, 'invalid_request'],
    ];
    for (const [bytes, code] of cases)
      expect(JSON.parse(await rawExchange(hub.endpoint, bytes))).toMatchObject({
        ok: false,
        error: { code },
      });
  });

  it('answers any parameters without an internal error', async () => {
    const { hub, line } = await running();
    const method = fc.constantFrom(
      'status',
      'lease.acquire',
      'lease.heartbeat',
      'lease.release',
      'pet.react',
      'pet.say',
      'agent.event',
    );
    const names = fc.constantFrom(
      'leaseId',
      'requestedPetId',
      'reaction',
      'message',
      'clientPid',
      'cwd',
      'sessionNonce',
      'details',
      'mcpClient',
      'kind',
    );
    await fc.assert(
      fc.asyncProperty(
        method,
        fc.dictionary(
          names,
          fc.oneof(fc.jsonValue({ maxDepth: 1 }), fc.constantFrom('waving', 'bolt', 1, '\0')),
        ),
        async (name, params) => {
          const { ok, error } = JSON.parse(await rawExchange(hub.endpoint, line({ method: name, params })));
          return ok || error.code === 'invalid_params';
        },
      ),
    );
  });

  it('hangs up on half a message and on 1,000 idle clients, and serves others meanwhile', async () => {
    const { home, hub } = await running();
    const idlers = [];
    for (let batch = 0; batch < 10; batch += 1) {
      idlers.push(
        ...Array.from({ length: 50 }, () => [
          rawExchange(hub.endpoint, ''),
          rawExchange(hub.hookEndpoint, 'POST /hook HTTP/1.1\r\n'),
        ]).flat(),
      );
      expect(await callHub(home.machine, 'hello', {})).toMatchObject({ ok: true });
    }
    expect(new Set(await Promise.all([...idlers, rawExchange(hub.endpoint, '{"id":')]))).toEqual(
      new Set(['']),
    );
  });

  it('is not held up by a window that never reads', async () => {
    const { home, window, hub, line } = await running();
    const deaf = connect(hub.endpoint).on('error', () => undefined);
    onTestFinished(() => deaf.destroy());
    deaf.write(line({ method: 'window.attach' }));
    await once(deaf, 'data');
    deaf
      .pause()
      .write(
        `${JSON.stringify({ type: 'report', report: { ...window.lastReport, id: 'deaf' } })}\n{"type":"from-a-later-release"}\n`,
      );
    for (let index = 0; index < 300; index += 1)
      await callHub(home.machine, 'agent.event', {
        agent: 'pi',
        session: `s${index}`,
        kind: 'turn-start',
        project: 'x'.repeat(4000),
      });
    await until(() => window.sessions.length === 300);
    expect(window.model.view.windows).toHaveLength(2);
  });

  it('refuses hook payloads that are unauthorised, garbled, too large or absurdly nested', async () => {
    const { hub, window } = await running();
    const good = JSON.stringify({ hook_event_name: 'UserPromptSubmit', session_id: 's' });
    expect(await postHook({ ...hub, token: 'wrong' }, good)).toBe(401);
    expect(await postHook(hub, 'garbage')).toBe(400);
    expect(await postHook(hub, '['.repeat(5e6) + ']'.repeat(5e6))).toBe(400);
    for (const headers of [{}, { 'transfer-encoding': 'chunked' }]) {
      expect([413, 'EPIPE', 'ECONNRESET']).toContain(
        await postHook(hub, `${good.slice(0, -1)},"a":"${'x'.repeat(33 * 1024 * 1024)}"}`, headers),
      );
    }
    expect(window.sessions).toEqual([]);
    expect(await postHook(hub, good)).toBe(204);
    await window.untilState('thinking');
  });

  it('takes a request with a BOM and a payload in UTF-16, as PowerShell sends them', async () => {
    const { hub, line, window } = await running();
    expect(JSON.parse(await rawExchange(hub.endpoint, `\uFEFF${line()}`))).toMatchObject({ ok: true });
    const payload = JSON.stringify({ hook_event_name: 'UserPromptSubmit', session_id: 'Zoë' });
    await postHook(hub, Buffer.from(`\uFEFF${payload}\r\n`, 'utf16le'));
    expect((await window.untilState('thinking')).id).toBe('Zoë');
  });

  it('hears the end of a tool call that returned a million values', async () => {
    const { hub, window } = await running();
    const post = (name, more) =>
      postHook(hub, JSON.stringify({ ...more, hook_event_name: name, session_id: 's', tool_name: 'query' }));
    await post('PermissionRequest');
    await window.untilState('waiting');
    expect(await post('PostToolUse', { tool_response: Array(1e6).fill(1) })).toBe(204);
    await until(() => window.sessions[0].state !== 'waiting');
  });

  posixIt('keeps its files private, and has a new token each run', async () => {
    const { home, hub, window } = await running();
    const files = [
      hub.endpoint,
      hub.hookEndpoint,
      discoveryFile(home.machine),
      ...upstreamDiscoveryFiles(home.machine),
    ];
    expect(
      new Set(
        files.flatMap((file) => [file, path.dirname(file)]).map((file) => fs.statSync(file).mode & 0o077),
      ),
    ).toEqual(new Set([0]));
    window.close();
    expect(files.filter((file) => fs.existsSync(file))).toEqual([]);
    await HeadlessWindow.open(home);
    expect(discoveryOf(home).token).not.toBe(hub.token);
  });

  it
    .skipIf(process.platform !== 'linux')
    .each(['a link', ...(process.getuid?.() === 0 ? ["someone else's"] : [])])(
    'refuses a runtime folder that is %s',
    async (kind) => {
      const home = scratch();
      const folder = path.join(home.env.XDG_RUNTIME_DIR, 'openpets');
      if (kind === 'a link') fs.symlinkSync(home.project, folder);
      else fs.chownSync(fs.mkdirSync(folder, { recursive: true }), 12_345, 12_345);
      expect((await HeadlessWindow.open(home)).model.problem).toContain('belongs to another user');
      expect(fs.readdirSync(folder)).toEqual([]);
    },
  );
});
