import { type Disposable, window } from 'vscode';
import { Signal } from '../../pets/base/signal';

/** When the user last moved or typed in a file, which shows that they are not looking at a terminal. */
export class EditorUse implements Disposable {
  readonly changed = new Signal();
  lastAt = 0;
  private readonly listeners = [
    // A selection that moves with no kind follows a change on disk, such as an agent's edit.
    window.onDidChangeTextEditorSelection(({ kind }) => kind !== undefined && this.note()),
    window.onDidChangeActiveTextEditor((editor) => editor && this.note()),
    window.onDidChangeNotebookEditorSelection(() => this.note()),
  ];

  dispose(): void {
    for (const listener of this.listeners) listener.dispose();
  }

  private note(): void {
    this.lastAt = Date.now();
    this.changed.fire();
  }
}
