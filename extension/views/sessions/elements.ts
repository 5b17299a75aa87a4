/**
 * The elements of the Sessions view, which its menus pass to commands. That of a session's row is its key, as commands
 * have always taken it. No key begins with a slash.
 */

const KINDS = ['recent', 'ended', 'turn', 'said', 'more'] as const;
type Kind = (typeof KINDS)[number];

/** `id` is a turn's for `turn` and `said`, and else a session's key. */
export const elementOf = (kind: Kind, id = ''): string => `/${kind}/${id}`;

export function parseElement(element: string): { kind: Kind | 'session'; id: string } {
  const kind = KINDS.find((known) => element.startsWith(elementOf(known)));
  return kind ? { kind, id: element.slice(elementOf(kind).length) } : { kind: 'session', id: element };
}
