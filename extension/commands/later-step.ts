/**
 * Options for a list or box that opens right after another has closed. If a webview had the focus, the editor gives it back
 * a moment late, which would close this one before the user has seen it.
 */
export const LATER_STEP = { ignoreFocusOut: true } as const;
