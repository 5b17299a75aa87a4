import { parse } from 'jsonc-parser';
import { parse as parseToml, stringify } from 'smol-toml';
import { describe, expect, it } from 'vitest';
import { instructionsBlock } from '../../../agents/setup/common-entries';
import { formatOf } from '../../../agents/setup/formats';
import { Unusable } from '../../../agents/setup/formats/format';
import { fc } from '../../support/testing';

const target = { file: 'config', jsonc: true };
const command = 'LAUNCHER --openpets-managed';
const ENTRIES = {
  server: { kind: 'server', target, path: ['servers', 'openpets'], value: { command, args: ['mcp'] } },
  hooks: { kind: 'hooks', target, events: { Stop: { hooks: [{ command }] }, Start: { command } } },
  items: { kind: 'items', target, path: ['permissions', 'allow'], items: ['ours-1', 'ours-2'] },
  table: { kind: 'table', target, path: ['servers', 'openpets'], value: { command, args: ['mcp'] } },
  block: instructionsBlock('notes.md'),
};

function roundTrip(entry, text) {
  const context = { memo: {}, namesLauncher: (line) => line.includes('LAUNCHER') };
  const format = formatOf(entry);
  const installed = format.install(text, entry, context);
  expect(format.inspect(installed, entry, context).status).toBe('installed');
  expect(format.remove(installed, entry, context)).toBe(text);
  return installed;
}

const plain = (value) => JSON.parse(JSON.stringify(value));
const key = fc.stringMatching(/^[a-z"\\/é ]{1,4}$/);
const value = fc.oneof(
  fc.integer(),
  fc.string(),
  fc.boolean(),
  fc.constantFrom([], {}, [1, [2]], { a: '// }' }),
);
const others = fc.dictionary(key, value, { maxKeys: 3 });
const list = fc.array(fc.oneof(fc.string(), others), { maxLength: 3 });
const config = fc.record(
  {
    first: value,
    servers: others,
    hooks: fc.record({ Stop: list, Other: list }, { requiredKeys: [] }),
    permissions: fc.record({ allow: list }, { requiredKeys: [] }),
    last: value,
  },
  { requiredKeys: [] },
);

/** Writes JSON with any white space, comments and trailing commas between its tokens. */
function sprinkle(data, gaps) {
  let used = 0;
  const pick = () => gaps[used++ % gaps.length];
  const write = (item) => {
    if (typeof item !== 'object') return JSON.stringify(item);
    const members = Object.entries(item).map(
      ([name, member]) =>
        pick() + (Array.isArray(item) ? '' : `${JSON.stringify(name)}:${pick()}`) + write(member) + pick(),
    );
    const inner = members.join(',') + (members.length > 0 && pick() === ' ' ? ',' : '') + pick();
    return Array.isArray(item) ? `[${inner}]` : `{${inner}}`;
  };
  return pick() + write(data) + pick();
}

describe('for generated configs, everything that is not ours is unchanged', () => {
  const gaps = fc.array(
    fc.constantFrom('', '', ' ', '\n', '\n  ', '\r\n\t', ' // a, "b" }\n', '/* , ] */', '\n\n'),
    { minLength: 1, maxLength: 7 },
  );

  it.each(['server', 'hooks', 'items'])('JSON %s', (kind) => {
    fc.assert(
      fc.property(config, gaps, (data, between) => {
        const text = sprinkle(data, between);
        const errors = [];
        const installed = roundTrip(ENTRIES[kind], text);
        const after = plain(parse(installed, errors, { allowTrailingComma: true }));
        expect(errors).toEqual([]);
        const expected = plain(data);
        if (kind === 'server') expected.servers = { ...expected.servers, openpets: ENTRIES.server.value };
        if (kind === 'items')
          expected.permissions = { allow: [...(expected.permissions?.allow ?? []), 'ours-1', 'ours-2'] };
        if (kind === 'hooks')
          expected.hooks = {
            ...expected.hooks,
            Stop: [...(expected.hooks?.Stop ?? []), { hooks: [{ command }] }],
            Start: [{ command }],
          };
        expect(after).toEqual(expected);
      }),
      { numRuns: 1000 },
    );
  });

  it('TOML', () => {
    const table = fc.dictionary(key, fc.oneof(fc.integer(), fc.string()), { maxKeys: 3 });
    const ending = fc.constantFrom(
      '',
      '\n',
      '\n\n',
      '\n# last',
      '\n# last\n',
      '\n[z]\ntext = """\n[servers.other]\n"""\n',
    );
    fc.assert(
      fc.property(
        fc.record({ a: table, servers: fc.dictionary(key, table, { maxKeys: 2 }) }, { requiredKeys: [] }),
        ending,
        (data, end) => {
          const text = stringify(data).trimEnd() + end;
          const before = plain(parseToml(text));
          expect(plain(parseToml(roundTrip(ENTRIES.table, text)))).toEqual({
            ...before,
            servers: { ...before.servers, openpets: ENTRIES.table.value },
          });
        },
      ),
    );
  });

  it('marked blocks', () => {
    const lines = fc.array(fc.constantFrom('', ' ', '# Title', 'see <!-- OPENPETS:START --> here', '```'));
    fc.assert(
      fc.property(lines, fc.constantFrom('\n', '\r\n'), (text, eol) => {
        expect(roundTrip(ENTRIES.block, text.join(eol)).startsWith(text.join(eol))).toBe(true);
      }),
    );
  });
});

it.each(Object.keys(ENTRIES))('any text is either understood or refused by the %s format', (kind) => {
  const pieces = fc.constantFrom(
    '{',
    '}',
    '[',
    ']',
    '"servers"',
    '"hooks"',
    ':',
    ',',
    '\n',
    '[servers.openpets]',
    'servers=',
    '"',
    '/*',
    '<!-- OPENPETS:START -->',
    '<!-- OPENPETS:END -->',
  );
  fc.assert(
    fc.property(fc.array(fc.oneof(pieces, fc.string({ maxLength: 2 }))), (parts) => {
      try {
        formatOf(ENTRIES[kind]).install(parts.join(''), ENTRIES[kind], {
          memo: {},
          namesLauncher: () => false,
        });
      } catch (error) {
        expect(error).toBeInstanceOf(Unusable);
      }
    }),
    { numRuns: 1000 },
  );
});

it('refuses TOML whose servers are an inline table, rather than break it', () => {
  expect(() => roundTrip(ENTRIES.table, 'servers = { db = { command = "db" } }\n')).toThrow(
    'cannot be edited safely',
  );
});
