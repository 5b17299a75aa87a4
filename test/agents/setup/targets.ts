import path from 'node:path';
import { AGENTS } from '../../../agents/registry';
import { applySetup } from '../../../agents/setup/apply';
import { partsAt } from '../../../agents/setup/scope';
import { inspectTargets, planSetup } from '../../../agents/setup/setup';
import { scratch } from '../../support/testing';

export const TARGETS = AGENTS.flatMap((agent) =>
  ['global', 'project'].map((scope) => ({ agent, scope, name: `${agent.id} ${scope}` })),
);

export const hasServer = ({ setup }) => setup.parts.some(({ id }) => id === 'mcp');

export const SECRET = 'sk-made-up-secret-1234';

/** One agent and scope in a scratch home, with every part. */
export function targetIn({ agent, scope }, home = scratch(), folder = home.project) {
  const target = { agent, project: scope === 'project' ? folder : undefined, version: '2.1.358' };
  const request = (action, more) => ({
    ...target,
    action,
    parts: partsAt(target).map(({ id }) => id),
    ...more,
  });
  const plan = (more) => planSetup(home.setupEnv, [request('install', more)]);
  const inspect = (more) => inspectTargets(home.setupEnv, [{ ...target, ...more }])[0];
  const changes = plan().changes;
  return {
    home,
    plan,
    request,
    /** The files that a setup changes; `shared` are those that may hold the user's own content. */
    files: changes.map(({ target, entries }) => ({
      ...target,
      entries,
      kind: kindOf(target.file),
      shared: entries[0].kind !== 'file',
    })),
    install: (more) => applySetup(home.setupEnv, [request('install', more)]),
    remove: (more) => applySetup(home.setupEnv, [request('remove', more)]),
    inspect,
    statuses: (more) => [...new Set(inspect(more).map(({ status }) => status))],
  };
}

function kindOf(file) {
  return { '.json': 'json', '.jsonc': 'json', '.toml': 'toml' }[path.extname(file)] ?? 'text';
}

/** A file as a user of this agent has it, with servers, hooks and secrets of their own. */
export function usersFile({ kind, jsonc, entries }) {
  if (kind === 'text') return `# Notes\n\nUse tabs, not spaces. Zoë has the key ${SECRET}\n`;
  if (kind === 'toml')
    return `# Mine\nmodel = "m" # the fast one\n\n[mcp_servers.db]\ncommand = "db"\nenv = { KEY = "${SECRET}" }\n`;
  const config = { zeta: 1, env: { KEY: SECRET } };
  for (const entry of entries) {
    const keys =
      entry.kind === 'hooks'
        ? ['hooks', Object.keys(entry.events)[0]].slice(entry.atRoot ? 1 : 0)
        : entry.kind === 'server'
          ? [...entry.path.slice(0, -1), 'db']
          : entry.path;
    const value =
      entry.kind === 'hooks'
        ? [{ hooks: [{ command: `notify ${SECRET}` }] }]
        : entry.kind === 'server'
          ? { command: 'db', args: [SECRET] }
          : ['mine'];
    const parent = keys
      .slice(0, -1)
      .reduce((holder, key) => Object.assign(holder, { [key]: holder[key] ?? {} })[key], config);
    parent[keys.at(-1)] = value;
  }
  const text = `${JSON.stringify({ ...config, alpha: [] }, null, 2)}\n`;
  return jsonc ? `// Mine\n${text.replace('"zeta": 1,', `"zeta": 1, /* was ${SECRET} */`)}` : text;
}

/** The ways in which editors and shells really save a file. */
export const SAVED_AS = {
  'as it is': (text) => text,
  'with CRLF': (text) => text.replaceAll('\n', '\r\n'),
  'with mixed line endings': (text) => text.replace('\n', '\r\n'),
  'with a BOM': (text) => `\uFEFF${text}`,
  'with tabs': (text) => text.replace(/^ +/gm, (indent) => '\t'.repeat(indent.length / 2)),
  'without a final newline': (text) => text.trimEnd(),
  'on one line': (text) => (text.startsWith('{') ? JSON.stringify(JSON.parse(text)) : text),
  'as UTF-16, by PowerShell': (text) => Buffer.from(`\uFEFF${text.replaceAll('\n', '\r\n')}`, 'utf16le'),
  'in a Windows code page': (text) => Buffer.from(text, 'latin1'),
  'as big-endian UTF-16': (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16(),
  'with two BOMs': (text) => `\uFEFF\uFEFF${text}`,
  empty: () => '',
  blank: () => ' \n\n',
};

/** As Codex records the user's trust in a project and in our hooks, but with no real hash. */
export function trustInCodex(home, hooksFile, project = home.project) {
  const states = Object.keys(JSON.parse(home.read(hooksFile)).hooks).map(
    (event) =>
      `[hooks.state.${JSON.stringify(`${hooksFile}:${event.replace(/\B[A-Z]/g, '_$&').toLowerCase()}:0:0`)}]\ntrusted_hash = "x"\n`,
  );
  home.write(
    '.codex/config.toml',
    `\n[projects.${JSON.stringify(project)}]\ntrust_level = "trusted"\n${states.join('')}`,
    {
      flag: 'a',
    },
  );
}
