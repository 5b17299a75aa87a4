import path from 'node:path';
import { commands, type Disposable, Range, Uri, window, workspace } from 'vscode';
import type { FileChange } from '../../../agents/setup/drafts';
import type { PartReport } from '../../../agents/setup/plan';
import { previewOf } from '../../../agents/setup/preview';
import { t } from '../../../pets/base/l10n';

const SCHEME = 'openpets-preview';
const REMEMBERED_TEXTS = 64;

/** Read-only texts that exist only in memory: the two sides of a change, and reports. */
export class Documents implements Disposable {
  private readonly texts = new Map<string, string>();
  private count = 0;
  private readonly provider = workspace.registerTextDocumentContentProvider(SCHEME, {
    provideTextDocumentContent: ({ query }) => this.texts.get(query) ?? '',
  });

  async showChanges(changes: FileChange[]): Promise<void> {
    const title = t('OpenPets preview (your own values are hidden)');
    const sides = changes
      .map(previewOf)
      .map(({ file, before, after }) => [Uri.file(file), this.add(file, before), this.add(file, after)]);
    const [first] = sides;
    if (!first) void window.showInformationMessage(t('There is nothing to change.'));
    else if (sides.length === 1) await commands.executeCommand('vscode.diff', first[1], first[2], title);
    else await commands.executeCommand('vscode.changes', title, sides);
  }

  async showText(name: string, text: string): Promise<void> {
    await window.showTextDocument(this.add(path.sep + name, text));
  }

  dispose(): void {
    this.provider.dispose();
  }

  private add(file: string, text: string): Uri {
    this.count += 1;
    this.texts.set(String(this.count), text);
    this.texts.delete(String(this.count - REMEMBERED_TEXTS));
    return Uri.file(file).with({ scheme: SCHEME, query: String(this.count) });
  }
}

export async function openAtLine({ file, line = 1 }: PartReport): Promise<void> {
  await window.showTextDocument(Uri.file(file), { selection: new Range(line - 1, 0, line - 1, 0) });
}
