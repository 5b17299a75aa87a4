/** Nothing says which shell a script is for. So what only cmd or PowerShell would write is put as sh writes it. */

const PLAIN = String.raw`[^\s'";&|()<>\\]`;
const ROOT = String.raw`(?:[A-Za-z]:|\.\.?|\$env:\w+|%\w+%)\\`;
/** In sh, a backslash before a letter inside a word has no use. */
const HAS_FOLDER = String.raw`(?:${PLAIN}|\\)*?${PLAIN}\\\w`;
const BARE_PATH = String.raw`(?<=^|[\s;&|(])(?=${ROOT}|${HAS_FOLDER})(?:${PLAIN}|\\(?![|()<>'"]))+`;
/** In sh its last backslash would escape the quote. */
const QUOTED_FOLDER = String.raw`"(?=${ROOT})[^"\n]*\\"(?=[\s;&|)]|$)`;
const CONTINUATION = String.raw`(?<=\s)[\x60^]\n`;
/** Quoted text, escapes and comments, which stay as they are. */
const KEPT = String.raw`'[^']*'?|"(?:[^"\\]|\\[\s\S])*"?|\\[\s\S]|#.*`;

const PIECE = new RegExp(`(?!#)(${QUOTED_FOLDER}|${BARE_PATH})|(${CONTINUATION})|${KEPT}`, 'g');
/** cmd takes off the outer quotes of `/c ""a b" c"`. */
const TWICE_QUOTED = /(?<=\/c )"("[^"\n]+".*)"/gi;

export function withPosixSpelling(script: string): string {
  return script
    .replace(TWICE_QUOTED, '$1')
    .replace(PIECE, (piece: string, path?: string, continuation?: string) =>
      // The parser takes a `#` for a comment even inside a word, such as a folder named C#.
      path ? path.replaceAll('\\', '/').replaceAll('#', '\\#') : continuation ? ' ' : piece,
    );
}
