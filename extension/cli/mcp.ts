import { hasGuidanceFile } from '../../agents/setup/guidance-files';
import { serveMcp } from '../../mcp-server/server';
import { thisMachine } from '../../pets/base/machine';
import { workingDirectory } from '../../pets/ipc/client';

export function runMcp(pet: string | undefined): Promise<void> {
  const machine = thisMachine();
  return serveMcp(machine, pet, (client) => hasGuidanceFile(machine, client, workingDirectory()));
}
