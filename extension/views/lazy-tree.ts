import { Disposable, EventEmitter, type TreeDataProvider, window } from 'vscode';

/** A tree view whose code is only loaded when the view is first opened. */
export function lazyTree<Node>(viewId: string, load: () => Promise<TreeDataProvider<Node>>): Disposable {
  const changed = new EventEmitter<void>();
  let isListening = false;
  const provider = async (): Promise<TreeDataProvider<Node>> => {
    const loaded = await load();
    if (!isListening) loaded.onDidChangeTreeData?.(() => changed.fire());
    isListening = true;
    return loaded;
  };
  const view = window.registerTreeDataProvider<Node>(viewId, {
    onDidChangeTreeData: changed.event,
    getChildren: async (node) => (await provider()).getChildren(node),
    getTreeItem: async (node) => (await provider()).getTreeItem(node),
  });
  return Disposable.from(view, changed);
}
