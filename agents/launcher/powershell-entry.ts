import { readFile, rm } from 'node:fs/promises';
import path from 'node:path';
import type { Machine } from '../../pets/base/machine';
import { powerShellOutput } from '../../pets/base/programs';
import type { SetupEnv } from '../setup/scope';
import { launcherPath } from './commands';
import { forwardingFolder } from './link';
import { readLine, writeIfChanged } from './own-files';
import { WRITTEN_BY } from './script-texts';

/**
 * PowerShell prefers `openpets.ps1` to `openpets.cmd`, even where its policy then refuses to run it. So the script is
 * only there while the policy allows it. Windows PowerShell is asked, since its default is the stricter one.
 */

const NAME = 'openpets.ps1';

export function powerShellEntry(machine: Machine): string {
  return path.join(path.dirname(launcherPath(machine)), NAME);
}

async function executionPolicy(machine: Machine): Promise<string | undefined> {
  return (await powerShellOutput(machine, 'Get-ExecutionPolicy'))?.trim();
}

export async function syncPowerShellEntry(
  { machine, bundles }: SetupEnv,
  policyOf = executionPolicy,
): Promise<void> {
  const policy = machine.platform === 'win32' && (await policyOf(machine));
  if (!policy) return;
  const script = await readFile(path.join(bundles, 'launcher.ps1'), 'utf8');
  const forwarding = await forwardingFolder(machine);
  for (const file of [powerShellEntry(machine), ...(forwarding ? [path.join(forwarding, NAME)] : [])]) {
    const found = await readLine(file);
    if (found && !found.includes(WRITTEN_BY)) continue;
    if (['RemoteSigned', 'Unrestricted', 'Bypass'].includes(policy)) await writeIfChanged(file, script);
    else await rm(file, { force: true });
  }
}
