import { recordsOf } from './names';
import type { OwnGitFolder } from './own-folder';
import { isOff } from './settings';

/** With any of these, what is on disk is not what Git keeps, and may be a secret that Git keeps encrypted. */
const REWRITING = ['filter', 'ident', 'working-tree-encoding'];

export interface Attributes {
  filtered: Set<string>;
  /** Git keeps these with LF, whatever they have on disk. */
  hasEndingsConverted: (name: string) => boolean;
}

export async function attributesOf(own: OwnGitFolder, names: string[]): Promise<Attributes> {
  const input = Buffer.from(names.map((name) => `${name}\0`).join(''), 'latin1');
  const output =
    names.length > 0 ? await own.run(['check-attr', '-z', '--all', '--stdin'], { input }) : input;
  // An empty value would be no record, and shift the others.
  const fields = await recordsOf(
    Buffer.from(output.toString('latin1').replaceAll('\0\0', '\0set\0'), 'latin1'),
  );
  const [filtered, text, notText] = [new Set<string>(), new Set<string>(), new Set<string>()];
  for (let index = 0; index < fields.length; index += 3) {
    const [name = '', attribute = '', value] = fields.slice(index, index + 3);
    if (REWRITING.includes(attribute) && value !== 'unset') filtered.add(name);
    if (['text', 'crlf', 'eol'].includes(attribute)) (value === 'unset' ? notText : text).add(name);
  }
  const convertsAll = !isOff(own.settings['core.autocrlf'] ?? '');
  return { filtered, hasEndingsConverted: (name) => !notText.has(name) && (convertsAll || text.has(name)) };
}
