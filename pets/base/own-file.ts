import { lstatSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { findNodeAtLocation, type Node, type ParseError, parseTree } from 'jsonc-parser';
import type * as z from 'zod/mini';
import { errorCode, systemCause } from './errors';
import { type Fields, fieldsOf, parseJson } from './json';
import { describeSyntaxError, repeatedKey } from './json-syntax';
import { t } from './l10n';
import { lineAt } from './plain-text';
import { decodeText } from './text-encoding';

/** Why a file of ours must not be written. */
export interface Damage {
  file: string;
  line?: number;
  /** The cause and the cure. */
  problem: string;
  isNewer?: boolean;
}

export interface OwnFile {
  /** With links resolved, so that writing it keeps them. */
  realPath: string;
  /** Absent when the file does not exist. */
  bytes?: Buffer;
  /** Of a damaged file, whatever can still be read. */
  fields: Fields;
  damage?: Damage;
}

interface OwnFormat {
  version: number;
  maxBytes: number;
  shape: z.ZodMiniType;
}

/** Reads one of our JSON stores. Unreadable is not the same as absent. */
export function readOwnFile(file: string, format: OwnFormat): OwnFile {
  const unread = (problem: string): OwnFile => ({ realPath: file, fields: {}, damage: { file, problem } });
  try {
    const stats = statSync(file);
    if (!stats.isFile()) return unread(t('This is not a regular file. Move it away, then try again.'));
    if (stats.size > format.maxBytes)
      return unread(
        t('This is larger than the limit of {0} KiB. Trim it, then try again.', format.maxBytes / 1024),
      );
    const bytes = readFileSync(file);
    const { fields, damage } = parse(decodeText(bytes), format);
    return { realPath: realpathSync(file), bytes, fields, damage: damage && { file, ...damage } };
  } catch (error) {
    // A file that is there by now was made by another process in between.
    if (errorCode(error) === 'ENOENT' && !lstatSync(file, { throwIfNoEntry: false })?.isSymbolicLink())
      return { realPath: file, fields: {} };
    return unread(
      error instanceof RangeError
        ? t('The JSON is nested too deeply to be read. Simplify it.')
        : systemCause(error),
    );
  }
}

function parse(
  text: string,
  { version, shape }: OwnFormat,
): { fields: Fields; damage?: Omit<Damage, 'file'> } {
  const errors: ParseError[] = [];
  const root = parseTree(text, errors, { allowEmptyContent: true });
  const errorMarks = new Uint8Array(text.length);
  for (const { offset } of errors) errorMarks[offset] = 1;
  const value = root ? intactValue(text, root, errorMarks) : {};
  const fields = fieldsOf(value);
  const lineOf = (path: PropertyKey[]): number => {
    const steps = path.filter((step) => typeof step !== 'symbol');
    return lineAt(text, (root && findNodeAtLocation(root, steps))?.offset ?? 0);
  };
  if (Number(fields.version) > version) {
    const problem = t('A newer OpenPets wrote this. Update this one, then try again.');
    return { fields, damage: { line: lineOf(['version']), problem, isNewer: true } };
  }
  if (errors[0]) return { fields, damage: describeSyntaxError(text, errors[0]) };
  const repeated = root && repeatedKey(root);
  if (repeated) {
    const problem = t('This key appears twice. Delete one of the two.');
    return { fields, damage: { line: lineAt(text, repeated.offset), problem } };
  }
  const issue = shape.safeParse(value).error?.issues[0];
  const problem = t('This is not what OpenPets writes there. Correct it, then try again.');
  return { fields, damage: issue && { line: lineOf(issue.path), problem } };
}

/** The parser reads on past an error. Below the file's lists, a value with one in it counts as lost, not as half there. */
function intactValue(text: string, node: Node, errorMarks: Uint8Array, depth = 0): unknown {
  const { type, children = [], offset, length } = node;
  if (depth === 2 && errorMarks.subarray(offset, offset + length).includes(1)) return undefined;
  if (type !== 'object' && type !== 'array') return parseJson(text.slice(offset, offset + length));
  if (depth > 1 && !/[}\]]/.test(text.charAt(offset + length - 1))) return undefined;
  const inside = (child: Node): unknown => intactValue(text, child, errorMarks, depth + 1);
  if (type === 'array') return children.map(inside);
  return Object.fromEntries(
    children.flatMap(({ children: [key, member] = [] }) =>
      key && member ? [[key.value, inside(member)]] : [],
    ),
  );
}
