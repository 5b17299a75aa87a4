import { once } from 'node:events';
import { request } from 'node:http';
import { connect } from 'node:net';
import path from 'node:path';
import { installRuntime } from '../../agents/launcher/runtime';
import { ROOT } from '../../extension/dev/folders';
import { callHub } from '../../pets/ipc/client';
import { discoveryFile, readDiscovery } from '../../pets/ipc/discovery';
import { bundle } from './bundle';
import { DIST } from './scratch';

export const discoveryOf = (scratch) => readDiscovery(discoveryFile(scratch.machine));

export const installLauncher = (scratch, bundles = DIST, executable = process.execPath) =>
  installRuntime(scratch.machine, { bundles, executable, isEditor: true });

export const sendEvent = (scratch, kind, more = {}) =>
  callHub(scratch.machine, 'agent.event', { agent: 'pi', session: 's', kind, ...more });

/** Gives the status code, or the error's code when the hub hangs up first. */
export function postHook({ hookEndpoint, token }, body, headers = {}) {
  return new Promise((resolve) => {
    const options = {
      socketPath: hookEndpoint,
      method: 'POST',
      agent: false,
      headers: { 'x-openpets-token': token, ...headers },
    };
    request(options, (response) => resolve(response.resume().statusCode))
      .on('error', ({ code }) => resolve(code))
      .end(body);
  });
}

/** Sends bytes as they are, and gives all that comes back until the hub hangs up. */
export function rawExchange(endpoint, bytes) {
  return new Promise((resolve) => {
    let answer = '';
    const socket = connect(endpoint)
      .on('error', () => undefined)
      .on('close', () => resolve(answer));
    socket.on('data', (chunk) => {
      answer += chunk;
    });
    socket.write(bytes);
  });
}

export async function startWindowProcess(scratch, ...flags) {
  const outfile = path.join(scratch.root, 'window.js');
  scratch.windowBundle ??= bundle({ entryPoints: [path.join(ROOT, 'test/support/hub-process.ts')], outfile });
  const child = scratch.spawn(process.execPath, [outfile, ...flags]);
  const [line] = await once(child.stdout, 'data');
  return Object.assign(child, { role: String(line).trim() });
}

/** A process that stands for an agent or a terminal's shell. */
export const idleProcess = (scratch) => scratch.spawn(process.execPath, ['-e', 'setInterval(() => {}, 1e6)']);
