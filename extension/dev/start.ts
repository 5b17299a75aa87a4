// `npm start`: opens the pet in an editor with a profile of its own.
import { spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { startProgram } from '../../pets/base/programs';
import { addressOf, codeServerCommand, installVsix, profileFlags, SERVE_FLAGS } from './code-server';
import { CACHE, ROOT } from './folders';
import { firstOnPath, hasDisplay, provideCodeServer, provideDesktop } from './provision';

const profile = path.join(CACHE, 'start');
const playground = path.join(profile, 'playground');

// Inherited from an editor's terminal, these would open the folder in that editor instead; npm's would confuse npm.
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(?:VSCODE_|ELECTRON_RUN|CODE_SERVER_|npm_)/.test(name)),
);

function prepareProfile(): void {
  const settings = path.join(profile, 'data', 'User', 'settings.json');
  for (const folder of [playground, path.dirname(settings)]) mkdirSync(folder, { recursive: true });
  const quiet = {
    'workbench.startupEditor': 'none',
    'workbench.secondarySideBar.defaultVisibility': 'hidden',
    'git.openRepositoryInParentFolders': 'never',
    'telemetry.telemetryLevel': 'off',
  };
  if (!existsSync(settings)) writeFileSync(settings, JSON.stringify(quiet, null, 2));
}

function openDesktop(program: string): void {
  console.log(`Opening OpenPets in ${program}.`);
  startProgram(
    [
      program,
      ...profileFlags(profile),
      `--extensionDevelopmentPath=${ROOT}`,
      '--disable-workspace-trust',
      playground,
    ],
    { stdio: 'inherit', env },
  );
}

async function serve(): Promise<void> {
  const provided = provideCodeServer();
  if ('missing' in provided) {
    console.error(`No desktop editor was found, and ${provided.missing}`);
    process.exit(1);
  }
  const password = randomBytes(9).toString('base64url');
  const command = codeServerCommand(provided, profile, { ...env, PASSWORD: password });
  installVsix(command);
  const server = spawn(
    command.node,
    [...command.args, ...SERVE_FLAGS, '--auth', 'password', '--disable-workspace-trust'],
    { env: command.env },
  );
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.on(signal, () => server.kill());
  console.log(
    `\nOpenPets is running. Stop it with Ctrl+C.\n\n  Open      ${await addressOf(server)}/?folder=${encodeURI(playground)}\n  Password  ${password}\n`,
  );
}

async function findDesktop(): Promise<string | undefined> {
  const installed = firstOnPath('code', 'cursor');
  const provided = installed ? { executable: installed } : await provideDesktop();
  return 'executable' in provided ? provided.executable : undefined;
}

async function main(): Promise<void> {
  prepareProfile();
  const desktop = hasDisplay() && (await findDesktop());
  if (desktop) openDesktop(desktop);
  else await serve();
}

void main();
