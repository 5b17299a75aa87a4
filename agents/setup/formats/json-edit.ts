import type { FileSpec, Json } from '../entries';
import { type Memo, pathKey, take } from '../memo';
import { lineEnding, withLineEnding } from './format';
import { type JsonPath, memberOf, nodeAt, parseDocument } from './json-document';
import { appendMember, innerText, removeMember, withInnerText } from './json-text';

/** Appends to the container at `path`, creating whatever is missing on the way. `key` is undefined for an array. */
export function addMember(
  original: string,
  target: FileSpec,
  path: string[],
  key: string | undefined,
  value: Json,
  memo: Memo,
): string {
  const text = withRoot(original, target, memo);
  const container = nodeAt(text, target, path, key === undefined ? 'array' : 'object');
  if (!container) {
    delete memo[pathKey('empty', path)];
    return addMember(
      text,
      target,
      path.slice(0, -1),
      path.at(-1),
      key === undefined ? [value] : { [key]: value },
      memo,
    );
  }
  if (!container.children?.length) memo[pathKey('empty', path)] = innerText(text, container);
  return appendMember(text, container, key, value);
}

/** Removes the member at `path`, and each container that only existed to hold it. */
export function deleteMember(original: string, target: FileSpec, path: JsonPath, memo: Memo): string {
  const parentPath = path.slice(0, -1);
  const parent = nodeAt(original, target, parentPath);
  const member = parent && memberOf(original, parent, path.at(-1) ?? '');
  if (!parent || !member) return original;
  let text = removeMember(original, parent, member);

  const emptied = nodeAt(text, target, parentPath);
  if (emptied && !emptied.children?.length) {
    const inner = innerText(text, emptied).trim();
    const wasEmpty = take(memo, pathKey('empty', parentPath));
    if (wasEmpty?.trim() === inner) text = withInnerText(text, emptied, wasEmpty);
    else if (inner === '' && parentPath.length > 0) return deleteMember(text, target, parentPath, memo);
  }
  return withoutOurRoot(text, target, memo);
}

function skeleton(blank: string, target: FileSpec): string {
  const separator = blank.trim() === '' || /[\r\n]$/.test(blank) ? '' : '\n';
  return (
    blank + withLineEnding(`${separator}${JSON.stringify(target.seed ?? {}, null, 2)}\n`, lineEnding(blank))
  );
}

function withRoot(text: string, target: FileSpec, memo: Memo): string {
  if (parseDocument(text, target)) return text;
  memo['blank-file'] = text;
  return skeleton(text, target);
}

/** White space is ignored, because the agent may have reformatted the file since. */
function withoutOurRoot(text: string, target: FileSpec, memo: Memo): string {
  const blank = memo['blank-file'];
  if (blank === undefined || text.length > blank.length + 1024) return text;
  if (text.replace(/\s/g, '') !== skeleton(blank, target).replace(/\s/g, '')) return text;
  delete memo['blank-file'];
  return blank;
}
