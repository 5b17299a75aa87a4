export function posixQuote(text: string): string {
  return `'${text.replaceAll("'", `'\\''`)}'`;
}

/** PowerShell also ends a string at a typographic quote. */
export function powerShellQuote(text: string): string {
  return `'${text.replace(/['\u2018-\u201B]/g, '$&$&')}'`;
}

/** For the start of a cmd line, where the path has no quotes around it. */
export function cmdEscape(text: string): string {
  return text.replace(/[&()^]/g, '^$&');
}
