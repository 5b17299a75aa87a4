import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { AGENTS } from '../agents/registry';
import { createProgram } from '../extension/cli/program';
import { ROOT } from '../extension/dev/folders';
import { parseSettings } from '../extension/window/settings';

const read = (name) => readFileSync(path.join(ROOT, name), 'utf8');
const found = (text, pattern) =>
  [...new Set([...text.matchAll(pattern)].map((match) => match.slice(1).join(' ')))].sort();
const { contributes } = JSON.parse(read('package.json'));
const strings = JSON.parse(read('package.nls.json'));
const pages = readdirSync(path.join(ROOT, 'docs'))
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/${name}`);

it('lists exactly the commands of the palette', () => {
  const commands = contributes.commands.map(
    ({ command, title }) => `${strings[title.slice(1, -1)]} ${command.replace('openpets.', '')}`,
  );
  expect(found(read('docs/settings.md'), /^\| ([^|`]+) \| `(\w+)` \|/gm)).toEqual(commands.sort());
});

it('lists exactly the settings, with the defaults that the code uses', () => {
  const declared = Object.entries(contributes.configuration.properties).map(
    ([name, setting]) => `${name} ${JSON.stringify(setting.default)}`,
  );
  const used = Object.entries(parseSettings(() => undefined)).map(
    ([name, value]) => `openpets.${name} ${JSON.stringify(value)}`,
  );
  expect(found(read('docs/settings.md'), /^\| `(openpets\.[\w.]+)` \| `([^`]+)`/gm)).toEqual(declared.sort());
  expect(used.sort()).toEqual(declared);
});

it("lists exactly the CLI's commands and flags", () => {
  const below = (parent, prefix) =>
    parent.commands.flatMap((command) => [
      [prefix + command.name(), command],
      ...below(command, `${prefix}${command.name()} `),
    ]);
  const commands = below(createProgram(), '');
  const flags = commands.flatMap(([, { options }]) =>
    options.filter(({ hidden }) => !hidden).map(({ long }) => long),
  );
  expect(found(read('docs/cli.md'), /^\| `openpets ([a-z]+(?: [a-z]+)?)/gm)).toEqual(
    commands
      .map(([name]) => name)
      .filter((name) => name !== 'editor')
      .sort(),
  );
  expect(found(read('docs/cli.md'), /`(--[a-z-]+)/g)).toEqual([...new Set([...flags, '--help'])].sort());
});

it('lists exactly the agents', () => {
  const ids = AGENTS.map(({ id }) => id);
  for (const page of ['docs/agents.md', 'docs/connecting.md'])
    expect(found(read(page), /^\| `(\w+)`/gm)).toEqual(ids.toSorted());
});

it('has a text for every key in the manifest, and no other', () => {
  expect(found(read('package.json'), /"%([\w.]+)%"/g)).toEqual(Object.keys(strings).sort());
});

it('links every page from the README, and nothing that is missing', () => {
  expect(pages.filter((page) => !read('README.md').includes(page))).toEqual([]);
  const targets = ['README.md', ...pages].flatMap((page) =>
    found(read(page), /\]\((?!https:)([\w./-]+)/g).map((link) => path.join(ROOT, path.dirname(page), link)),
  );
  expect(targets.filter((file) => !existsSync(file))).toEqual([]);
});

it('links only to headings that exist', () => {
  const anchorsOf = (page) =>
    found(read(page).replace(/^```[\s\S]*?^```/gm, ''), /^#+ (.+)/gm).map((heading) =>
      heading
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const broken = ['README.md', 'CHANGELOG.md', ...pages].flatMap((page) =>
    [...read(page).matchAll(/\]\(([\w./-]*)#([^)]*)\)/g)]
      .filter(
        ([, file, anchor]) => !anchorsOf(file ? path.join(path.dirname(page), file) : page).includes(anchor),
      )
      .map(([, file, anchor]) => `${page}: ${file}#${anchor}`),
  );
  expect(broken).toEqual([]);
});
