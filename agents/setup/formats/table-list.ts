import { isDeepStrictEqual } from 'node:util';
import { type Fields, fieldsOf, textOf } from '../../../pets/base/json';
import { t } from '../../../pets/base/l10n';
import { lineAt } from '../../../pets/base/plain-text';
import { MANAGED_FLAG, petInArguments } from '../../launcher/commands';
import type { TableListEntry } from '../entries';
import { type EditContext, type Format, lineEnding, splice, Unusable } from './format';
import { appendParagraph, removeParagraph, type Span } from './paragraph';
import { lineOfKey, parseToml, valueAt } from './toml-document';
import { spansOf, tableText, withValues } from './toml-tables';

/** An empty list cannot stay beside the tables. As a comment it keeps its place, also when the receipt is lost. */
const SET_ASIDE = '# Until OpenPets is disconnected: ';

interface OurTable extends Span {
  fields: Fields;
}

/** The owner may write the file anew, so ours are known by their values and not by a comment. */
function isOurs(table: unknown, { namesLauncher }: EditContext): boolean {
  return Object.values(fieldsOf(table))
    .map(String)
    .some((value) => value.includes(MANAGED_FLAG) && namesLauncher(value));
}

function listIn(text: string, { path }: TableListEntry): unknown[] {
  const list = valueAt(text, path) ?? [];
  if (Array.isArray(list)) return list;
  throw new Unusable(
    t('"{0}" must be a list of tables. Correct or delete it.', path.join('.')),
    lineOfKey(text, path),
  );
}

function uneditable(text: string, { path }: TableListEntry): Unusable {
  const name = path.join('.');
  const cure = t('Write its items as [[{0}]] tables, then try again.', name);
  return new Unusable(
    t('"{0}" is written in a form that cannot be edited safely. {1}', name, cure),
    lineOfKey(text, path),
    'conflict',
  );
}

function findOurs(text: string, entry: TableListEntry, context: EditContext): OurTable[] {
  const list = listIn(text, entry);
  const header = `[[${entry.path.join('.')}]]`;
  const spans = spansOf(text, entry.path).filter(({ start, end }) =>
    text
      .slice(start, end)
      .replace(/["'\s]/g, '')
      .startsWith(header),
  );
  return list.flatMap((table, index) => {
    if (!isOurs(table, context)) return [];
    const span = spans[index];
    if (!span) throw uneditable(text, entry);
    return { ...span, fields: fieldsOf(table) };
  });
}

/** With the list, and the tables that lead to it, whether or not the file has them. */
function everythingElse(text: string, entry: TableListEntry, context: EditContext): unknown {
  const theirs = listIn(text, entry).filter((table) => !isOurs(table, context));
  const withTheirs = (value: unknown, [key, ...rest]: string[]): unknown =>
    key === undefined ? theirs : { ...fieldsOf(value), [key]: withTheirs(fieldsOf(value)[key], rest) };
  return withTheirs(parseToml(text), entry.path);
}

/** The first edit that leaves all else as it was. */
function firstSafe(before: string, edits: string[], entry: TableListEntry, context: EditContext): string {
  const expected = everythingElse(before, entry, context);
  const safe = edits.find((edit) => {
    try {
      return isDeepStrictEqual(everythingElse(edit, entry, context), expected);
    } catch {
      return false; // A list between brackets cannot be extended by a header.
    }
  });
  if (safe === undefined) throw uneditable(before, entry);
  return safe;
}

/** The text with each line in turn set aside that could be the empty list. */
function withoutEmptyList(text: string, { path }: TableListEntry): string[] {
  const assignment = new RegExp(`^[ \\t]*["']?${path.at(-1)}["']?[ \\t]*=[ \\t]*\\[[ \\t]*\\]`, 'gm');
  return [...text.matchAll(assignment)].map(({ index }) => splice(text, index, index, SET_ASIDE));
}

function withEmptyList(text: string, { path }: TableListEntry): string[] {
  const comment = new RegExp(`^${SET_ASIDE}(?=[ \\t"']*${path.at(-1)}\\b)`, 'gm');
  return [...text.matchAll(comment)].map(({ index }) => splice(text, index, index + SET_ASIDE.length));
}

export const tableListFormat: Format<TableListEntry> = {
  inspect(text, entry, context) {
    const ours = findOurs(text, entry, context);
    if (!ours[0]) return { status: 'not-installed' };
    const words = ours.flatMap(({ fields }) =>
      Object.values(fields).flatMap((v) => textOf(v)?.split(' ') ?? []),
    );
    return {
      status: this.install(text, entry, context) === text ? 'installed' : 'outdated',
      line: lineAt(text, ours[0].start),
      isOurs: true,
      pet: petInArguments(words),
    };
  },

  /** A table is updated where it stands, and only in the keys that we write. */
  install(original, entry, context) {
    const { path, key, tables, kept = [] } = entry;
    const ours = findOurs(original, entry, context);
    const foundFor = (wanted: Fields): OurTable | undefined =>
      ours.find(({ fields }) => fields[key] === wanted[key]);
    const updated = ours.reduceRight((text, table) => {
      const wanted = [...tables, ...kept].find((candidate) => foundFor(candidate) === table);
      if (!wanted) return removeParagraph(text, table);
      const { start, end, fields } = table;
      return splice(text, start, end, withValues(text.slice(start, end), fields, wanted, lineEnding(text)));
    }, original);
    const added = tables
      .filter((wanted) => !foundFor(wanted))
      .reduce((text, wanted) => appendParagraph(text, tableText(`[[${path.join('.')}]]`, wanted)), updated);
    return firstSafe(original, [added, ...withoutEmptyList(added, entry)], entry, context);
  },

  remove(original, entry, context) {
    const text = findOurs(original, entry, context).reduceRight(removeParagraph, original);
    return firstSafe(original, [...withEmptyList(text, entry), text], entry, context);
  },
};
