import { isDeepStrictEqual } from 'node:util';
import { type Fields, fieldsOf } from '../../../pets/base/json';
import { t } from '../../../pets/base/l10n';
import { lineAt } from '../../../pets/base/plain-text';
import type { ServerEntry } from '../entries';
import { type Finding, type Format, REPLACE_CURE, splice, take } from './format';
import { nodeAt, plainValue, requireUniqueKeys, sourceOf, stringsIn } from './json-document';
import { addMember, deleteMember } from './json-edit';
import { replaceValue } from './json-text';

export const displacedKey = (path: string[]): string => `displaced:${JSON.stringify(path)}`;

/** The verdict on a server that exists, whatever the file's format. Only the keys we write are compared. */
export function judgeServer(found: Fields, wanted: Fields, line: number, ours: string | undefined): Finding {
  if (ours === undefined) {
    const problem = t(
      'There is already an "openpets" server that is not ours, perhaps the desktop app\'s. {0}',
      REPLACE_CURE,
    );
    return { status: 'custom', line, problem, replaceable: true };
  }
  if (found.enabled === false || found.disabled === true) {
    return {
      status: 'custom',
      line,
      ours,
      problem: t('The "openpets" server was switched off. {0}', REPLACE_CURE),
      replaceable: true,
    };
  }
  const isCurrent = Object.entries(wanted).every(([key, value]) => isDeepStrictEqual(found[key], value));
  return { status: isCurrent ? 'installed' : 'outdated', line, ours };
}

export const serverFormat: Format<ServerEntry> = {
  inspect(text, { target, path, value }, { namesLauncher }) {
    const node = nodeAt(text, target, path);
    if (!node) return { status: 'not-installed' };
    const ours = stringsIn(node).some(namesLauncher) ? stringsIn(node).join(' ') : undefined;
    if (ours !== undefined) requireUniqueKeys(text, node);
    return judgeServer(fieldsOf(plainValue(node)), value, lineAt(text, node.offset), ours);
  },

  install(original, entry, context) {
    const { target, path, value } = entry;
    const node = nodeAt(original, target, path);
    if (!node) {
      delete context.memo[displacedKey(path)];
      return addMember(original, target, path.slice(0, -1), path.at(-1), value, context.memo);
    }
    const { status, ours } = this.inspect(original, entry, context);
    if (ours === undefined) context.memo[displacedKey(path)] = sourceOf(original, node);
    if (status === 'custom') return replaceValue(original, node, value);
    return Object.entries(value).reduce((text, [key, wanted]) => {
      const field = nodeAt(text, target, [...path, key]);
      if (!field) return addMember(text, target, path, key, wanted, context.memo);
      return isDeepStrictEqual(plainValue(field), wanted) ? text : replaceValue(text, field, wanted);
    }, original);
  },

  remove(text, { target, path }, { memo }) {
    const node = nodeAt(text, target, path);
    const displaced = take(memo, displacedKey(path));
    if (node && displaced) return splice(text, node.offset, node.offset + node.length, displaced);
    return deleteMember(text, target, path, memo);
  },
};
