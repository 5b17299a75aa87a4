import { lineAt } from '../../../pets/base/plain-text';
import type { ItemsEntry } from '../entries';
import { take } from '../memo';
import type { Format } from './format';
import { nodeAt } from './json-document';
import { addMember, deleteMember } from './json-edit';

function positionOf(text: string, { target, path }: ItemsEntry, item: string): number {
  return nodeAt(text, target, path, 'array')?.children?.findLastIndex((node) => node.value === item) ?? -1;
}

export const itemsFormat: Format<ItemsEntry> = {
  inspect(text, entry, { memo }) {
    const present = entry.items.filter((item) => positionOf(text, entry, item) !== -1);
    const ours = present.filter((item) => !entry.couldBeTheirs || `added:${item}` in memo);
    const isComplete = present.length === entry.items.length;
    if (!isComplete && ours.length === 0) return { status: 'not-installed' };
    const line = lineAt(text, nodeAt(text, entry.target, entry.path)?.offset ?? 0);
    return { status: isComplete ? 'installed' : 'outdated', line, isOurs: ours.length > 0 };
  },

  install(original, entry, { memo }) {
    return entry.items.reduce((text, item) => {
      if (positionOf(text, entry, item) !== -1) return text;
      memo[`added:${item}`] = '';
      return addMember(text, entry.target, entry.path, undefined, item, memo);
    }, original);
  },

  remove(original, entry, { memo }) {
    return entry.items.reduceRight((text, item) => {
      const isOurs = take(memo, `added:${item}`) !== undefined || !entry.couldBeTheirs;
      const position = positionOf(text, entry, item);
      return isOurs && position !== -1
        ? deleteMember(text, entry.target, [...entry.path, position], memo)
        : text;
    }, original);
  },
};
