// Builds dist/. With --package it also writes openpets.vsix.
import { createHash } from 'node:crypto';
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { brotliCompressSync } from 'node:zlib';
import { ensureDependencies, ROOT, runOrExit } from './.ci/dependencies.mjs';

const MANIFEST = JSON.parse(readFileSync(path.join(ROOT, 'package.json'), 'utf8'));

/** What other programs run. These are copied to the user's OpenPets home. */
const RUNTIME = {
  cli: 'extension/cli/main.ts',
  'cli-program': 'extension/cli/program.ts',
  'cli-hatch': 'extension/cli/hatch.ts',
  mcp: 'extension/cli/mcp.ts',
  relay: 'extension/cli/hook-main.ts',
  'leave-hook': 'extension/cli/leave-hook.ts',
};
/** The thread that draws a pet, for the editor and the CLI alike, and the code that it loads when it does. */
const DRAWING = { drawing: 'pets/drawing/thread.ts' };
const WASM = {
  'resvg.wasm.br': '@resvg/resvg-wasm/index_bg.wasm',
  'webp-encoder.wasm.br': '@jsquash/webp/codec/enc/webp_enc.wasm',
  'webp-decoder.wasm.br': '@jsquash/webp/codec/dec/webp_dec.wasm',
};
/** Licences that are not in a package's own licence file. */
const MORE_LICENCES = {
  '@jsquash/webp': 'pets/drawing/libwebp-notice.txt',
  '@resvg/resvg-wasm': 'pets/drawing/resvg-notice.txt',
};
const EDITOR = { extension: 'extension/main.ts' };
/** The editor runs this with plain Node, after the extension is gone. */
const UNINSTALL = { uninstall: 'extension/install/uninstall.ts' };
/** The editor reads agents' files in a thread of their own. */
const THREADS = { survey: 'agents/setup/survey-thread.ts' };
const WEBVIEWS = [
  'stage/stage.ts',
  'stage/stage.css',
  'gallery/gallery.ts',
  'gallery/gallery.css',
  'hatch/hatch.ts',
  'hatch/hatch.css',
];
const PLUGINS = Object.fromEntries(
  readdirSync(path.join(ROOT, 'agents/known'))
    .map((agent) => [`plugin-${agent}`, `agents/known/${agent}/plugin.ts`])
    .filter(([, file]) => existsSync(path.join(ROOT, file))),
);

/** An `import()` of a runtime entry, such as the argument parser or the MCP server, loads that bundle, and only when it is needed. */
const lazyBundles = {
  name: 'lazy-bundles',
  setup(build) {
    build.onResolve({ filter: /^\./ }, ({ kind, path: specifier, resolveDir }) => {
      if (kind !== 'dynamic-import') return undefined;
      const target = path.resolve(resolveDir, specifier);
      const [name] =
        Object.entries(RUNTIME).find(([, file]) => path.resolve(file).replace(/\.ts$/, '') === target) ?? [];
      return name && { path: `./${name}.js`, external: true };
    });
  },
};

function hashOf(files) {
  return files
    .reduce((hash, file) => hash.update(readFileSync(file)), createHash('sha256'))
    .digest('hex')
    .slice(0, 12);
}

/** Drawing takes seconds, so it is only done when its source has changed. */
function copyArt() {
  const sources = readdirSync('pets/art', { recursive: true })
    .filter((file) => file.endsWith('.ts'))
    .sort();
  const folder = path.join(
    '.cache',
    'art',
    hashOf([...sources.map((file) => path.join('pets/art', file)), 'package.json']),
  );
  if (!existsSync(`${folder}.done`)) {
    rmSync(path.dirname(folder), { recursive: true, force: true });
    runOrExit(process.execPath, ['--import', 'tsx', 'pets/art/main.ts', folder]);
    writeFileSync(`${folder}.done`, '');
  }
  cpSync(folder, 'dist', { recursive: true });
}

/** Brotli saves the VSIX 300 KB over its own compression. It takes seconds, so its results are kept. */
function copyWasm() {
  for (const [name, file] of Object.entries(WASM)) {
    const source = path.join('node_modules', file);
    const packed = path.join('.cache', 'wasm', hashOf([source]));
    if (!existsSync(packed)) {
      mkdirSync(path.dirname(packed), { recursive: true });
      writeFileSync(`${packed}.new`, brotliCompressSync(readFileSync(source)));
      renameSync(`${packed}.new`, packed);
    }
    cpSync(packed, path.join('dist', name));
  }
}

async function bundle() {
  const { build } = await import('esbuild');
  const common = {
    bundle: true,
    outdir: 'dist',
    metafile: true,
    minify: true,
    legalComments: 'none',
    logLevel: 'warning',
  };
  // graceful-fs, which the lock library asks for, would patch `fs` for every extension in the host.
  const alias = { 'graceful-fs': 'node:fs' };
  // V8 checks a pattern literal with Unicode classes as the bundle loads, used or not, at a millisecond or so each.
  const supported = { 'regexp-unicode-property-escapes': false };
  const node = {
    ...common,
    supported,
    platform: 'node',
    target: 'node20',
    mainFields: ['module', 'main'],
    alias,
  };
  const lazy = { ...node, plugins: [lazyBundles], supported: { ...supported, 'dynamic-import': false } };
  return Promise.all([
    build({ ...lazy, entryPoints: { ...RUNTIME, ...DRAWING, ...UNINSTALL } }),
    build({ ...node, entryPoints: { ...EDITOR, ...THREADS }, external: ['vscode'] }),
    // Plugins land in other people's folders, where they should be readable.
    build({ ...node, entryPoints: PLUGINS, supported: {}, format: 'esm', minify: false }),
    build({
      ...common,
      entryPoints: WEBVIEWS.map((file) => `webview/${file}`),
      outdir: 'dist/webview',
      entryNames: '[name]',
      target: 'chrome120',
    }),
  ]);
}

function writeRuntimeList() {
  const bundles = Object.keys({ ...RUNTIME, ...DRAWING, ...PLUGINS }).map((name) => `${name}.js`);
  // So that a built-in pet can be exported with the editor closed.
  const sheets = readdirSync('dist/pets').map((id) => `pets/${id}/spritesheet.webp`);
  const files = [...bundles, ...Object.keys(WASM), ...sheets, 'launcher.sh', 'launcher.cmd', 'launcher.ps1'];
  const name = `${MANIFEST.version}-${hashOf(files.map((file) => path.join('dist', file)))}`;
  writeFileSync('dist/runtime-files.txt', `${[name, ...files].join('\n')}\n`);
}

function writeNotices(results) {
  const inputs = results.flatMap(({ metafile }) => Object.keys(metafile.inputs));
  const folders = new Set(
    inputs.flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []),
  );
  const notices = [...folders].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(path.join(folder, 'package.json'), 'utf8'));
    const file = readdirSync(folder).find((candidate) => /^licen[cs]e/i.test(candidate));
    const files = [file && path.join(folder, file), MORE_LICENCES[name]].filter(Boolean);
    if (files.length === 0) throw new Error(`${name} has no licence file to pass on.`);
    const texts = files.map((each) => readFileSync(each, 'utf8').trim());
    return `${name} ${version} (${license})\n\n${texts.join('\n\n')}\n`;
  });
  writeFileSync('dist/THIRD-PARTY-NOTICES.txt', notices.join(`\n${'-'.repeat(80)}\n\n`));
}

/** Texts that are put together from the source's constants. */
async function writeTexts() {
  const { tsImport } = await import('tsx/esm/api');
  const { posixLauncher } = await tsImport('./agents/launcher/scripts.ts', import.meta.url);
  const windows = await tsImport('./agents/launcher/windows-scripts.ts', import.meta.url);
  writeFileSync('dist/launcher.sh', posixLauncher());
  writeFileSync('dist/launcher.cmd', windows.windowsLauncher());
  writeFileSync('dist/launcher.ps1', windows.powerShellLauncher());
}

/** The editor's extension page can only follow the README's links through the repository's address, which a release adds. */
function writeExtensionPage() {
  const readme = readFileSync('README.md', 'utf8');
  const unlinked = readme.replace(/^!\[.*\n\n/m, '').replace(/\[([^\]]+)\]\((docs\/[^)]+)\)/g, '$1 (`$2`)');
  writeFileSync('dist/README.md', MANIFEST.repository ? readme : unlinked);
}

process.chdir(ROOT);
ensureDependencies();
rmSync('dist', { recursive: true, force: true });
copyArt();
copyWasm();
writeNotices(await bundle());
await writeTexts();
writeRuntimeList();
writeExtensionPage();
if (process.argv.includes('--package')) {
  runOrExit(process.execPath, ['node_modules/@vscode/vsce/vsce', 'package', '--out', 'openpets.vsix'], {
    stdio: ['ignore', 'ignore', 'inherit'],
  });
  // npm runs this before it packs, and its own output may be JSON.
  process.stderr.write('Wrote openpets.vsix.\n');
}
