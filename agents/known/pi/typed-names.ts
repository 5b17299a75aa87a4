import { flagValue } from '../../payloads/flags';

const registry: Record<symbol, Set<string> | undefined> = globalThis;
/** For the whole process, since Pi loads its extensions anew for each session. */
const KEY = Symbol.for('openpets-editor.pi.names.1');

/** Other extensions have a model name the session, and Pi keeps that like any name. So only one seen typed counts. */
export class TypedNames {
  private readonly known: Set<string>;
  private draft: string | undefined;

  constructor(args: string[]) {
    registry[KEY] ??= new Set(['--name', '-n'].flatMap((flag) => flagValue(args, flag)?.trim() ?? []));
    this.known = registry[KEY];
  }

  /** Takes the editor's text before each key, the last of which submits it. */
  noteDraft(text: string): void {
    this.draft = /^\s*\/name\s(.+)/.exec(text)?.[1]?.trim() ?? this.draft;
  }

  /** The session's name if it is the user's, else empty. */
  usersOwn(name: string | undefined): string {
    if (name && name === this.draft) this.known.add(name);
    return name && this.known.has(name) ? name : '';
  }
}
