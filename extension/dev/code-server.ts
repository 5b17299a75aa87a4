import { type ChildProcessWithoutNullStreams, spawnSync } from 'node:child_process';
import path from 'node:path';
import { ROOT } from './folders';

export const VSIX = path.join(ROOT, 'openpets.vsix');

export interface CodeServer {
  node: string;
  entry: string;
}

interface CodeServerCommand {
  node: string;
  args: string[];
  env: NodeJS.ProcessEnv;
}

export function profileFlags(profile: string): string[] {
  return [
    '--user-data-dir',
    path.join(profile, 'data'),
    '--extensions-dir',
    path.join(profile, 'extensions'),
  ];
}

/** No marketplace, no updates, and no config file in anyone's home. */
export function codeServerCommand(
  { node, entry }: CodeServer,
  profile: string,
  env: NodeJS.ProcessEnv,
): CodeServerCommand {
  const args = [entry, ...profileFlags(profile), '--config', path.join(profile, 'config.yaml')];
  return { node, args, env: { ...env, EXTENSIONS_GALLERY: '{}' } };
}

export function installVsix({ node, args, env }: CodeServerCommand): void {
  const { status, stdout, stderr } = spawnSync(node, [...args, '--install-extension', VSIX, '--force'], {
    env,
    encoding: 'utf8',
  });
  if (status !== 0) throw new Error(stdout + stderr);
}

export const SERVE_FLAGS = ['--bind-addr', '127.0.0.1:0', '--disable-telemetry', '--disable-update-check'];

export function addressOf(server: ChildProcessWithoutNullStreams): Promise<string> {
  return new Promise((resolve, reject) => {
    let output = '';
    const read = (chunk: Buffer): void => {
      output = output.slice(-4000) + chunk;
      const address = /listening on (http:\/\/[\d.:]+)/.exec(output)?.[1];
      if (address) resolve(address);
    };
    server.stdout.on('data', read);
    server.stderr.on('data', read);
    server.on('exit', () => reject(new Error(output)));
  });
}
