/** By the part of a command's id after `openpets.`. The argument comes from a menu, a key binding or anyone. */
export type Handlers = Record<string, (argument?: unknown) => unknown>;
