import { isDeepStrictEqual } from 'node:util';
import { type Fields, fieldsOf, isFields } from '../../../pets/base/json';
import { t } from '../../../pets/base/l10n';
import { lineAt } from '../../../pets/base/plain-text';
import type { TableEntry } from '../entries';
import { pathKey, take } from '../memo';
import { type Format, lineEnding, splice, Unusable, withLineEnding } from './format';
import { appendParagraph, removeParagraph } from './paragraph';
import { judgeServer } from './server';
import { parseToml, valueAt } from './toml-document';
import { spansOf, tableText, withValues } from './toml-tables';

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
    const ours = tableText(`[${path.join('.')}]`, value);
    const [span, ...subTables] = spansOf(text, path);
    if (!span) {
      delete context.memo[pathKey('displaced', path)];
      return checked(text, appendParagraph(text, ours), entry, isInstalled);
    }
    if (this.inspect(text, entry, context).isOurs) {
      const found = fieldsOf(valueAt(text, path));
      const switchedOn = {
        ...(found.enabled === false && { enabled: true }),
        ...(found.disabled === true && { disabled: false }),
      };
      const table = withValues(
        text.slice(span.start, span.end),
        found,
        { ...value, ...switchedOn },
        lineEnding(text),
      );
      return checked(text, splice(text, span.start, span.end, table), entry, isInstalled);
    }
    const { end } = subTables.at(-1) ?? span;
    context.memo[pathKey('displaced', path)] = text.slice(span.start, end);
    const table = withLineEnding(ours, lineEnding(text));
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
