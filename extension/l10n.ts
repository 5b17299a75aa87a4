import { l10n } from 'vscode';

/** Stands in for `pets/l10n.ts` in the editor's bundles. */
export function t(message: string, ...args: (string | number)[]): string {
  return l10n.t(message, ...args);
}
