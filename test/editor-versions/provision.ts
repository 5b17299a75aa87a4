import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { CACHE } from '../../extension/dev/folders';
import { installFromConda, provideCodeServer } from '../../extension/dev/provision';

const INSTALL = [
  'install',
  '--omit=dev',
  '--ignore-scripts',
  '--legacy-peer-deps',
  '--no-audit',
  '--no-fund',
];
/** Compiling these takes minutes. They use Node's stable interface, so the builds of our usual editor fit. */
const NATIVE_MODULES = ['@vscode/spdlog', '@vscode/native-watchdog', 'node-pty'];

const editorFolderOf = (entry) => path.join(entry, '../../../lib/vscode');
const entryIn = (folder) => path.join(folder, 'out', 'node', 'entry.js');

/** code-server from npm, which has more versions than conda-forge, on the Node that it asks for. */
export function provideRelease({ codeServer, nodejs }) {
  const usual = provideCodeServer();
  if (usual.missing) return usual;
  const prefix = path.join(CACHE, `node-${nodejs}`);
  const node = path.join(prefix, 'bin', 'node');
  if (!existsSync(node)) installFromConda(prefix, [`nodejs=${nodejs}`]);
  if (!existsSync(node))
    return { missing: `Node ${nodejs} could not be installed from conda-forge. Put micromamba on PATH.` };
  const folder = path.join(CACHE, `code-server-${codeServer}`);
  try {
    if (!existsSync(folder)) install(codeServer, folder, node, usual);
    return { node, entry: entryIn(folder) };
  } catch (error) {
    return { missing: `code-server ${codeServer} could not be installed from npm. ${error.message}` };
  }
}

/** The folder gets its name last, so that an install that was cut short is never taken for a whole one. */
function install(version, folder, node, usual) {
  const staging = `${folder}.new`;
  const editor = editorFolderOf(entryIn(staging));
  const env = { ...process.env, PATH: path.dirname(node) + path.delimiter + process.env.PATH };
  const run = (cwd, program, ...args) =>
    execFileSync(program, args, { cwd, env, encoding: 'utf8', stdio: 'pipe' }).trim();
  rmSync(staging, { recursive: true, force: true });
  mkdirSync(staging);

  const archive = run(staging, 'npm', 'pack', '--silent', `code-server@${version}`);
  run(staging, 'tar', '--strip-components=1', '-xzf', archive);
  rmSync(path.join(staging, archive));
  for (const part of [staging, editor]) run(part, 'npm', ...INSTALL);
  symlinkSync('node_modules', path.join(editor, 'node_modules.asar'));
  copyNativeBuilds(editorFolderOf(usual.entry), editor);
  // Older releases name an argon2 that comes without binaries.
  if (spawnSync(node, ['-e', "require('argon2')"], { cwd: staging }).status !== 0)
    run(staging, 'npm', ...INSTALL, '--no-save', 'argon2@0.44.0');
  renameSync(staging, folder);
}

function copyNativeBuilds(from, to) {
  for (const name of NATIVE_MODULES) {
    const [source, target] = [from, to].map((editor) => path.join(editor, 'node_modules', name));
    if (existsSync(target))
      cpSync(path.join(source, 'build'), path.join(target, 'build'), { recursive: true, dereference: true });
  }
}
