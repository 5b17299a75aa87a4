import { fieldsOf } from '../../../pets/base/json';
import type { Machine } from '../../../pets/base/machine';
import { SERVER_NAME } from '../../setup/common-entries';
import { readConfig } from '../../setup/read-config';
import type { CursorMcp, ServerCommand } from './mcp-api';
import { mcpFile } from './setup';

/** Keeps our server registered with Cursor, except while one of its config files already lists it. */
export class CursorRegistration {
  private isRegistered = false;

  constructor(
    private readonly api: CursorMcp,
    private readonly machine: Machine,
    private readonly server: ServerCommand,
  ) {}

  sync(projects: string[]): void {
    const configs = [undefined, ...projects].map((project) =>
      readConfig(mcpFile({ machine: this.machine, project }).file),
    );
    this.set(!configs.some((config) => SERVER_NAME in fieldsOf(config?.mcpServers)));
  }

  dispose(): void {
    this.set(false);
  }

  private set(isWanted: boolean): void {
    if (isWanted === this.isRegistered) return;
    this.isRegistered = isWanted;
    if (isWanted) this.api.registerServer({ name: SERVER_NAME, server: this.server });
    else this.api.unregisterServer(SERVER_NAME);
  }
}
