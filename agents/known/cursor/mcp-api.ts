import { fieldsOf } from '../../../pets/base/json';

export interface ServerCommand {
  command: string;
  args: string[];
  env: Record<string, string>;
}

/** `vscode.cursor.mcp`, which `@types/vscode` does not have. */
export interface CursorMcp {
  registerServer(config: { name: string; server: ServerCommand }): void;
  unregisterServer(name: string): void;
}

export function cursorMcpOf(editorApi: object): CursorMcp | undefined {
  const mcp = fieldsOf(fieldsOf(fieldsOf(editorApi).cursor).mcp);
  const isUsable = (api: object): api is CursorMcp =>
    ['registerServer', 'unregisterServer'].every((name) => typeof fieldsOf(api)[name] === 'function');
  return isUsable(mcp) ? mcp : undefined;
}
