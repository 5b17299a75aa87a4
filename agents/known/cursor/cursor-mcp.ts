import path from 'node:path';
import { fieldsOf, readJsonFile } from '../../../pets/base/json';
import type { Machine } from '../../../pets/base/machine';

export interface ServerCommand {
  command: string;
  args: string[];
  env: Record<string, string>;
}

/** `vscode.cursor.mcp`, which `@types/vscode` does not have. */
interface CursorMcp {
  registerServer(config: { name: string; server: ServerCommand }): void;
  unregisterServer(name: string): void;
}

const NAME = 'openpets';
const MAX_CONFIG_BYTES = 256 * 1024;

export function cursorMcpOf(editorApi: object): CursorMcp | undefined {
  const mcp = fieldsOf(fieldsOf(fieldsOf(editorApi).cursor).mcp);
  const isUsable = (api: object): api is CursorMcp =>
    ['registerServer', 'unregisterServer'].every((name) => typeof fieldsOf(api)[name] === 'function');
  return isUsable(mcp) ? mcp : undefined;
}

/** Keeps our server registered with Cursor, except while one of its config files already lists it. */
export class CursorRegistration {
  private isRegistered = false;

  constructor(
    private readonly api: CursorMcp,
    private readonly machine: Machine,
    private readonly server: ServerCommand,
  ) {}

  sync(projects: string[]): void {
    const files = [this.machine.userHome, ...projects].map((folder) =>
      path.join(folder, '.cursor', 'mcp.json'),
    );
    this.set(
      !files.some((file) => NAME in fieldsOf(fieldsOf(readJsonFile(file, MAX_CONFIG_BYTES)).mcpServers)),
    );
  }

  dispose(): void {
    this.set(false);
  }

  private set(isWanted: boolean): void {
    if (isWanted === this.isRegistered) return;
    this.isRegistered = isWanted;
    if (isWanted) this.api.registerServer({ name: NAME, server: this.server });
    else this.api.unregisterServer(NAME);
  }
}
