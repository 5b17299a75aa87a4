/**
 * Marks a message for translation, in code that also runs without the editor. Here it stays English; the build gives
 * the editor's bundles `extension/l10n.ts` instead.
 */
export function t(message: string, ...args: (string | number)[]): string {
  return message.replace(/\{(\d)\}/g, (mark, index) => String(args[Number(index)] ?? mark));
}
