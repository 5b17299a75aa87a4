/** A label would read `$(name)` as an icon. */
export function asLabel(text: string): string {
  return text.replaceAll('$(', '$\u200B(');
}

/** A notification would read `[text](target)` as a link, which may run a command. */
export function asNotice(text: string): string {
  return asLabel(text).replaceAll('](', ']\u200B(');
}
