import { isDeepStrictEqual } from 'node:util';
import { type Fields, fieldsOf, parseJson, textOf } from '../../../pets/base/json';
import { t } from '../../../pets/base/l10n';
import { lineAt } from '../../../pets/base/plain-text';
import { petInArguments } from '../../launcher/commands';
import type { FileSpec, Json, ServerEntry } from '../entries';
import { pathKey, take } from '../memo';
import { type Finding, type Format, splice } from './format';
import { nodeAt, plainValue, repeatedKeyIn, sourceOf, stringsIn } from './json-document';
import { addMember, deleteMember } from './json-edit';
import { replaceValue } from './json-text';

function isCurrent(found: Fields, wanted: Fields): boolean {
  return Object.entries(wanted).every(([key, value]) => isDeepStrictEqual(found[key], value));
}

/** The verdict on a server that exists, whatever the file's format. Only the keys we write are compared. */
export function judgeServer(found: Fields, wanted: Fields, line: number, isOurs: boolean): Finding {
  if (!isOurs) {
    const problem = t('There is already an "openpets" server that is not ours, perhaps the desktop app\'s.');
    return { status: 'custom', line, problem, replaceable: true };
  }
  const ours = {
    line,
    isOurs,
    pet: petInArguments([found.command, found.args].flat().flatMap((word) => textOf(word) ?? [])),
  };
  if (found.enabled === false || found.disabled === true)
    return {
      ...ours,
      status: 'custom',
      problem: t('The "openpets" server was switched off.'),
      replaceable: true,
    };
  return { ...ours, status: isCurrent(found, wanted) ? 'installed' : 'outdated' };
}

/** Changes a list an item at a time, so that the user's comments between them stay. */
function withItems(original: string, target: FileSpec, path: string[], wanted: Json[]): string {
  let text = wanted.reduce((edited: string, item, index) => {
    const node = nodeAt(edited, target, [...path, index]);
    return node ? replaceValue(edited, node, item) : addMember(edited, target, path, undefined, item, {});
  }, original);
  while (nodeAt(text, target, [...path, wanted.length]))
    text = deleteMember(text, target, [...path, wanted.length], {});
  return text;
}

export const serverFormat: Format<ServerEntry> = {
  inspect(text, { target, path, value, earlier }, { namesLauncher }) {
    const node = nodeAt(text, target, path);
    if (!node) return { status: 'not-installed' };
    const [found, isOurs] = [fieldsOf(plainValue(node)), stringsIn(node).some(namesLauncher)];
    const stillWorks = earlier && isCurrent(found, earlier);
    return (
      (isOurs && repeatedKeyIn(text, node)) || {
        ...judgeServer(found, value, lineAt(text, node.offset), isOurs),
        stillWorks,
      }
    );
  },

  install(original, entry, context) {
    const { target, path, value } = entry;
    const node = nodeAt(original, target, path);
    if (!node) {
      delete context.memo[pathKey('displaced', path)];
      return addMember(original, target, path.slice(0, -1), path.at(-1), value, context.memo);
    }
    const { replaceable, isOurs } = this.inspect(original, entry, context);
    if (!isOurs) context.memo[pathKey('displaced', path)] = sourceOf(original, node);
    if (replaceable) return replaceValue(original, node, value);
    return Object.entries(value).reduce((text, [key, wanted]) => {
      const field = nodeAt(text, target, [...path, key]);
      if (!field) return addMember(text, target, path, key, wanted, context.memo);
      if (isDeepStrictEqual(plainValue(field), wanted)) return text;
      const hasComments = field.type === 'array' && parseJson(sourceOf(text, field)) === undefined;
      return hasComments && Array.isArray(wanted)
        ? withItems(text, target, [...path, key], wanted)
        : replaceValue(text, field, wanted);
    }, original);
  },

  remove(text, { target, path }, { memo }) {
    const node = nodeAt(text, target, path);
    const displaced = take(memo, pathKey('displaced', path));
    if (node && displaced) return splice(text, node.offset, node.offset + node.length, displaced);
    return deleteMember(text, target, path, memo);
  },
};
