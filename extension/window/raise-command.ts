const FOCUS_WINDOW = 'workbench.action.focusWindow';

interface WindowFacts<Address> {
  commands: string[];
  isDesktop: boolean;
  workspaceFile: Address | undefined;
  folder: Address | undefined;
}

/**
 * The command, with its arguments, by which a window brings itself forward. Before VS Code 1.128 there is none, but
 * opening what a window already has open raises it. A browser would open a second tab instead.
 */
export function raiseCommandOf<Address extends { scheme: string }>({
  commands,
  isDesktop,
  workspaceFile,
  folder,
}: WindowFacts<Address>): [string, ...unknown[]] | undefined {
  if (commands.includes(FOCUS_WINDOW)) return [FOCUS_WINDOW];
  const opened = workspaceFile ?? folder;
  return isDesktop && opened && opened.scheme !== 'untitled'
    ? ['vscode.openFolder', opened, { forceNewWindow: true, noRecentEntry: true }]
    : undefined;
}
