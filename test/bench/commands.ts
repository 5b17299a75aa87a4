import { once } from 'node:events';
import { statSync } from 'node:fs';
import path from 'node:path';
import { posixQuote } from '../../agents/launcher/quoting';
import { VSIX } from '../../extension/dev/code-server';
import { callHub } from '../../pets/ipc/client';
import { discoveryOf, startWindowProcess } from '../support/hub';
import { DIST, sleep } from '../support/scratch';
import { commandMedians, EMPTY_NODE, median, medians, report, reportRatio, timeOf } from './measure';

const line = (message) => `${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`;

export function installedHook(home) {
  const [{ command }] = JSON.parse(home.read('.claude/settings.json')).hooks.PreToolUse[0].hooks;
  return `/bin/sh -c ${posixQuote(command)}`;
}

function bareClient(home) {
  return `require('net').connect(${JSON.stringify(discoveryOf(home).hookEndpoint)}).on('data', () => process.exit()).write('GET / HTTP/1.1\\r\\n\\r\\n');`;
}

/** `until` looks too seldom for a time this short. */
async function untilServed(home) {
  for (let tries = 0; tries < 5000; tries += 1) {
    if (await callHub(home.machine, 'hello', {}).catch(() => false)) return;
    await sleep(2);
  }
  throw new Error('No window took over.');
}

async function listTools(home) {
  const server = home.spawn(home.launcher, ['mcp']);
  server.stdin.write(
    line({
      id: 1,
      method: 'initialize',
      params: {
        protocolVersion: '2025-11-25',
        capabilities: {},
        clientInfo: { name: 'bench', version: '1' },
      },
    }),
  );
  await once(server.stdout, 'data');
  server.stdin.write(line({ method: 'notifications/initialized' }) + line({ id: 2, method: 'tools/list' }));
  await once(server.stdout, 'data');
  return server;
}

export async function benchCommands(newHome) {
  const home = newHome();
  await home.configure('claude', '--global');
  let hub = await startWindowProcess(home);
  const payload = (name, content) =>
    home.write(name, {
      hook_event_name: 'PreToolUse',
      session_id: 's',
      tool_name: 'Write',
      tool_input: { content },
    });
  // A pipe, as agents give it.
  const hook = `${installedHook(home)} <<< ${posixQuote(home.read(payload('small', 'x')))}`;

  const ms = commandMedians(home, {
    node: EMPTY_NODE,
    hook,
    relay: `PATH=${home.bin} ${hook}`,
    curl: 'curl -q file:///dev/null',
    react: `${home.launcher} react waving`,
    say: `${home.launcher} say Hello`,
    floor: `${posixQuote(process.execPath)} ${home.write('floor.js', bareClient(home))}`,
    large: `${installedHook(home)} < ${payload('large', 'const greeting = "hello";\n'.repeat(172_000))}`,
  });
  reportRatio('Hook, against the hub', ms.hook, ms.node, 0.4);
  reportRatio('curl alone, with nothing to do', ms.curl, ms.node);
  reportRatio('Hook, Node relay', ms.relay, ms.node, 1.3);
  reportRatio('The least that Node can do: one request, no stdin', ms.floor, ms.node);
  reportRatio('openpets react', ms.react, ms.node, 1.6);
  reportRatio('openpets say', ms.say, ms.node);
  reportRatio('Hook, 5 MB payload', ms.large, ms.node, 1.5);
  const servers = [];
  const mcp = await medians(
    {
      mcp: async () => servers.push(await listTools(home)),
      exit: () => once(servers.at(-1).stdin.end() && servers.at(-1), 'exit'),
      node: () => home.run(process.execPath, ['-e', '0']),
    },
    30,
  );
  reportRatio('MCP server, start to tools/list', mcp.mcp, mcp.node, 4);

  hub.kill('SIGSTOP');
  report('Hook, hub frozen', commandMedians(home, { hook }, 3).hook, 'ms', 517);
  hub.kill('SIGCONT');
  const takeovers = [];
  for (let round = 0; round < 15; round += 1) {
    const next = await startWindowProcess(home);
    hub.kill('SIGKILL');
    takeovers.push(await timeOf(() => untilServed(home)));
    hub = next;
  }
  report('Another window serves after the hub is killed', median(takeovers), 'ms', 1000);

  const sizes = [
    ['VSIX', VSIX, 3000],
    ['Bundle loaded at start', 'extension.js'],
    ['Pet script', 'webview/stage.js'],
    ['Gallery script', 'webview/gallery.js'],
  ];
  for (const [what, file, limit] of sizes)
    report(what, statSync(path.resolve(DIST, file)).size / 1000, 'KB', limit);
}
