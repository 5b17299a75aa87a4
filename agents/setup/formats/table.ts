import { isDeepStrictEqual } from 'node:util';
import { parse } from 'smol-toml';
import { type Fields, fieldsOf, isFields } from '../../../pets/base/json';
import { t } from '../../../pets/base/l10n';
import { lineAt } from '../../../pets/base/plain-text';
import type { TableEntry } from '../entries';
import { pathKey, take } from '../memo';
import { type Format, lineEnding, splice, Unusable, withLineEnding } from './format';
import { appendParagraph, removeParagraph, type Span } from './paragraph';
import { judgeServer } from './server';

/** TOML is edited as text, a table at a time, and each edit is checked by parsing the result. */

export function parseToml(text: string): Fields {
  try {
    // As JSON, so that dates and large integers compare by value.
    return JSON.parse(
      JSON.stringify(parse(text, { integersAsBigInt: 'asNeeded' }), (_, value) =>
        typeof value === 'bigint' ? String(value) : value,
      ),
    );
  } catch (error) {
    const { line } = fieldsOf(error);
    throw new Unusable(
      t('This is not valid TOML. Correct it, then try again.'),
      typeof line === 'number' ? line : undefined,
    );
  }
}

function valueAt(text: string, path: string[]): unknown {
  return path.reduce<unknown>((value, key) => fieldsOf(value)[key], parseToml(text));
}

/** The table and its sub-tables, each from its header to its last line that is not blank or a comment. */
function spansOf(text: string, path: string[]): Span[] {
  const spans: Span[] = [];
  let open: Span | undefined;
  for (const { 0: line, index } of text.matchAll(/^.+$/gm)) {
    const header =
      /^\s*\[\[?([\w"'. \t-]+)\]\]?\s*(?:#|$)/.exec(line)?.[1] ??
      (/^\s*\[\[?[\w-]+\./.test(line) ? '' : undefined);
    if (header !== undefined) {
      const isOurs = `${header.replace(/["'\s]/g, '')}.`.startsWith(`${path.join('.')}.`);
      open = isOurs ? { start: index, end: index } : undefined;
      if (open) spans.push(open);
    }
    if (open && !/^\s*(?:#|$)/.test(line)) open.end = index + line.length;
  }
  return spans;
}

function tableText(path: string[], value: Fields): string {
  const render = (item: unknown): string =>
    Array.isArray(item) ? `[${item.map(render).join(', ')}]` : JSON.stringify(item);
  return [
    `[${path.join('.')}]`,
    ...Object.entries(value).map(([key, item]) => `${key} = ${render(item)}`),
  ].join('\n');
}

function everythingElse(text: string, [root = '', name = '']: string[]): Fields {
  const { [root]: servers = {}, ...rest } = parseToml(text);
  if (!isFields(servers))
    throw new Unusable(
      t('"{0}" must be a table. Correct or delete it.', root),
      lineAt(text, text.indexOf(root)),
    );
  const { [name]: _ours, ...others } = servers;
  return { rest, others };
}

function checked(
  before: string,
  after: string,
  { path }: TableEntry,
  wanted: (found: unknown) => boolean,
): string {
  try {
    if (
      isDeepStrictEqual(everythingElse(before, path), everythingElse(after, path)) &&
      wanted(valueAt(after, path))
    )
      return after;
  } catch {
    // An inline table cannot be extended by a header; the message below says what to do.
  }
  const [root = ''] = path;
  const cure = t('Write the servers as [{0}.<name>] tables, then try again.', root);
  throw new Unusable(
    t('"{0}" is written in a form that cannot be edited safely. {1}', root, cure),
    lineAt(before, before.indexOf(root)),
    'conflict',
  );
}

export const tableFormat: Format<TableEntry> = {
  inspect(text, { path, value }, { namesLauncher }) {
    everythingElse(text, path);
    const found = valueAt(text, path);
    if (found === undefined) return { status: 'not-installed' };
    const words = Object.values(fieldsOf(found)).flat().map(String);
    const line = lineAt(text, spansOf(text, path)[0]?.start ?? 0);
    return judgeServer(fieldsOf(found), value, line, words.some(namesLauncher));
  },

  install(text, entry, context) {
    const { path, value } = entry;
    const isInstalled = (found: unknown): boolean =>
      judgeServer(fieldsOf(found), value, 0, true).status === 'installed';
    const [span, ...subTables] = spansOf(text, path);
    if (!span) {
      delete context.memo[pathKey('displaced', path)];
      return checked(text, appendParagraph(text, tableText(path, value)), entry, isInstalled);
    }
    const { status, isOurs } = this.inspect(text, entry, context);
    // Settings that the user added to our table stay, and so do sub-tables.
    const added = Object.entries(status === 'custom' ? {} : fieldsOf(valueAt(text, path))).filter(
      ([, item]) => !isFields(item),
    );
    const table = withLineEnding(
      tableText(path, { ...Object.fromEntries(added), ...value }),
      lineEnding(text),
    );
    const end = isOurs ? span.end : (subTables.at(-1) ?? span).end;
    if (!isOurs) context.memo[pathKey('displaced', path)] = text.slice(span.start, end);
    return checked(text, splice(text, span.start, end, table), entry, isInstalled);
  },

  remove(text, entry, { memo }) {
    const spans = spansOf(text, entry.path);
    const displaced = take(memo, pathKey('displaced', entry.path));
    const edited = spans.reduceRight(
      (rest, span, index) =>
        displaced && index === 0
          ? splice(rest, span.start, span.end, displaced)
          : removeParagraph(rest, span),
      text,
    );
    return checked(text, edited, entry, (found) => displaced !== undefined || found === undefined);
  },
};
