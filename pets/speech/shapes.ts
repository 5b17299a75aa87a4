/**
 * What unsafe text looks like. The rules judge punctuation and token shape, so that ordinary sentences pass in
 * any language, whatever words they use. They only ever see text of bounded length.
 */

function anyOf(shapes: RegExp[]): (text: string) => boolean {
  return (text) => shapes.some((shape) => shape.test(text));
}

const hasKnownSecretShape = anyOf([
  /\b(?:AKIA|ASIA)[A-Z0-9]{16}/,
  /\b(?:gh[pousr]_|github_pat_|glpat-|npm_|hf_|xox[a-z]-|[spr]k_(?:live|test)_|AIza|sk-)[\w-]{16,}/,
  /\beyJ[\w-]{8,}/,
  /-{3,}\s?BEGIN\b|\bBEGIN [A-Z ]*(?:KEY|CERTIFICATE)/,
  /\bAuthorization:\s*(?:Bearer|Basic)\s+\S|\bBearer\s+(?=\S*\d)\S{8,}/i,
  /\b[0-9a-f]{24,}\b|\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b/i,
  /\b\d{4}(?:[ -]?\d{4}){3}\b|\b\d{3}-\d{2}-\d{4}\b/,
  /\b[A-Z][A-Z0-9_]+=\S|\b[A-Z][A-Z0-9]*_[A-Z0-9_]+:\s*\S/,
  // A label followed by a value that is not a plain word.
  /(?:pass(?:word|wd|phrase|wort)|pwd|secret|token|api[ _-]?key|contraseña|senha|mot de passe|密码|パスワード|비밀번호|пароль)\s*(?::|(?:is|ist|es|est|é)\p{Zs}|[是は는])\s*(?=[!-~]*[\d_@#$%^&*])[!-~]{6,}/iu,
  /\b(?:password|passwd|pwd|api[_-]?key)\s*:\s*[!-~]+$/i,
]);

/** Keys switch between digits, capitals and small letters far more often than names do. */
function looksRandom(token: string): boolean {
  const runs = token.match(/[A-Z]?[a-z]+|[A-Z]+|\d+/g) ?? [];
  return (
    token.length / runs.length < 3.2 ||
    (token.length >= 32 && /\d/.test(token)) ||
    (token.length >= 48 && new Set(token).size > 8)
  );
}

export function looksLikeSecret(text: string): boolean {
  return hasKnownSecretShape(text) || (text.match(/[A-Za-z0-9+]{16,}/g) ?? []).some(looksRandom);
}

export const looksLikeUrl = anyOf([
  /[a-z]:\/\//i,
  /\bwww\.[\p{L}\d]/iu,
  /\b(?:mailto|javascript|data|file|tel):\S/i,
  /[\w.+-]@[\w-]+\.[a-z]{2,}/i,
  /\b[a-z\d-]+\.(?:com|org|edu|gov|internal)\b/i,
  /\b[a-z\d-]+\.(?:net|io|dev|app|ai|co|info|xyz|local|de|fr|uk|cn|jp|ru)\b/,
  /\b[a-z\d-]+\.(?!js\b)[a-z]{2,}\/\w/,
  /\b\d{1,3}(?:\.\d{1,3}){3}\b|\blocalhost:\d/i,
]);

const hasPathShape = anyOf([
  /(?:^|[^\w.])(?:~[\w-]*|\.{1,2})[/\\][\p{L}\d._]/u,
  /\b[A-Za-z]:[\\/]/,
  /\\\\[\p{L}\d]|[\p{L}\d%]\\[\p{L}\d.]/u,
  /(?:^|[\s"'(:=])\/[\p{L}\d._-]+(?:\/|\.\w)/u,
  // Languages written without spaces put a path straight after a word.
  /[^\p{Script=Latin}\d\s/.#+]\/[a-z._][\w.-]*\//u,
  /[\p{L}\d]\/\.[\p{L}\d]/u,
  /\w_\w*\/\w|\w\/\w*_\w/,
  /\p{L}{2}\/(?:\s|$)/u,
  // Only the name tells `src/app/main` from `read/write/delete`.
  /(?:^|[^\w/])(?:src|lib|dist|bin|usr|etc|var|tmp|pkg|packages|apps|home|Users)\/[\p{L}\d]/u,
  /(?:^|\s)\/(?:etc|usr|var|tmp|home|root|opt|Users)\b/,
]);

export function looksLikePath(text: string): boolean {
  const withoutProductNames = text.replace(/\b[A-Z][\w.]*\/[A-Z][a-z]+\.js\b/g, '');
  return hasPathShape(text) || /[\p{L}\d]\/[\p{L}\d._-]+\.[a-z][a-z\d]{0,7}\b/u.test(withoutProductNames);
}

export const looksLikeLog = anyOf([
  /\b[A-Z]\w+(?:Error|Exception|Warning)(?::|\s+(?:at|in)\s+\S+[.:]\w)|\b\w+\.\w+(?:Error|Exception)\b/,
  /\w\.[a-z]{1,5}(?::\d+|\(\d+,\d+\)|", line \d)/i,
  /\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d|\b\d\d:\d\d:\d\d[.,]\d{3}|\[\d\d:\d\d:\d\d\]/,
  /\[(?:error|warn|warning|info|debug|trace|fatal)\]/i,
  /^(?:ERROR|WARN|INFO|DEBUG|TRACE|FATAL)[: ]|^(?:fatal|panic|error): |\bnpm (?:ERR!|WARN)|\bE[A-Z]{4,}: /,
  /\berror(?: [A-Z]{1,3}\d{3,}:|\[\w+\])|\(most recent call last\)|\(core dumped\)|\b0x[0-9a-f]{6,}/i,
]);

export const looksLikeCode = anyOf([
  /```|`[^`]+`/,
  /=>|[=!]==?\s*\w|&&|\|\||\w::\w|\w->\w+[(;]|:=|[+*-]=|\$[({]|\$[A-Z_]{3,}/,
  /[{}]/,
  /<\/?[a-z][\w:-]*(?:\s[^<>]*)?\/?>|<(?:script|\?php|!--|!doctype)|#include\s*[<"]|#!\//i,
  // A call, but not a plural such as "test(s)" or "terminé(e)".
  /(?!\bO\()[A-Za-z_]\((?!(?:[ae]?s|[aenx]|en|in(?:nen)?|v\d+)\))[ -~]*\)/,
  /\w\[(?:\d*|['"][^\]]*|[a-z])\]/,
  /[A-Za-z_]\w*=\S|\b[a-z_][\w.]* = \S/,
  /[\w)'"\]];$/,
  /"\w+"\s*:\s*["\d[tfn]/,
  /\b(?:SELECT\b.+\bFROM|INSERT INTO|DELETE FROM|UPDATE \S+ SET|(?:DROP|CREATE|ALTER|TRUNCATE) TABLE)\b/,
  /\bselect (?:\*|\w+(?:, ?\w+)+) from \w+(?:$| where)/i,
  /\b(?:import|from) ['"][\w@./-]+['"]|^from [\w.]+ import [\w*]|^import [a-z][\w.]*(?: as \w+)?$/,
  /^(?:class|def) \w+:$/,
  /^\$ \w|\b[a-z][\w-]* --?[a-z][\w-]*(?:\s|=|$)|\w \| (?:sh|bash|grep|xargs|sudo|tee|head|tail)\b|2>&1/,
]);
