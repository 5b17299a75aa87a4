/**
 * What the edits of one file replaced or added, kept from install to removal so that the original bytes come back.
 * Receipts store these keys, so they never change.
 */
export type Memo = Partial<Record<MemoKey, string>>;

type MemoKey =
  // The file did not exist.
  | 'created'
  // What a JSON file with no value in it held.
  | 'blank-file'
  // The text of a whole file that we replaced.
  | 'displaced-file'
  // The text of a server or block that we replaced, by its path or its start marker.
  | `displaced:${string}`
  // What stood between the brackets of an empty container, by its path.
  | `empty:${string}`
  // We added this root key, without which the agent ignores hooks.
  | `required:${string}`
  // We added this item to a list.
  | `added:${string}`
  // The entry in this file reads like ours, but was someone else's.
  | `borrowed:${string}`;

export function pathKey<Kind extends 'displaced' | 'empty'>(
  kind: Kind,
  path: (string | number)[],
): `${Kind}:${string}` {
  return `${kind}:${JSON.stringify(path)}`;
}

/** Reads a memo and forgets it. */
export function take(memo: Memo, key: MemoKey): string | undefined {
  const value = memo[key];
  delete memo[key];
  return value;
}
