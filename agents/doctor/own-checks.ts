import { existsSync, lstatSync } from 'node:fs';
import { errorMessage } from '../../pets/base/errors';
import { t } from '../../pets/base/l10n';
import { type Machine, openPetsHome } from '../../pets/base/machine';
import { requireOwnHome } from '../../pets/base/own-home';
import { outputOf } from '../../pets/base/programs';
import { callHub } from '../../pets/ipc/client';
import type { AppStatus } from '../../pets/ipc/results';
import { SocketHidden } from '../../pets/ipc/unreachable';
import { preferencesProblem } from '../../pets/store/preferences';
import { launcherPath, mcpCommand } from '../launcher/commands';
import { powerShellEntry } from '../launcher/powershell-entry';
import { describeDamage } from '../setup/findings';
import { readReceipts } from '../setup/receipts';
import type { Check } from './check';
import { droppedChecks } from './dropped-events';

/** The checks of what is OpenPets' own: its home, the launcher and the socket. */

/** `isNeeded`: some agent is set up, and so runs the launcher. */
export async function runtimeChecks(machine: Machine, isNeeded: boolean): Promise<Check[]> {
  const foreign = ownerCheck(machine);
  if (foreign) return [foreign];
  const { damage } = readReceipts(machine);
  const stores = [
    { detail: t('Your choices of pets cannot be saved.'), cure: preferencesProblem(machine) },
    { detail: t('The record of your setups cannot be used.'), cure: damage && describeDamage(damage) },
  ];
  return [
    await launcherCheck(machine, isNeeded),
    ...powerShellChecks(machine),
    ...stores.filter(({ cure }) => cure).map((store): Check => ({ status: 'fail', ...store })),
  ];
}

function ownerCheck(machine: Machine): Check | undefined {
  const home = openPetsHome(machine);
  try {
    requireOwnHome(machine);
    const owner = lstatSync(home, { throwIfNoEntry: false })?.uid;
    if (owner === undefined || !process.getuid?.() || owner === process.getuid()) return undefined;
    const cure = t(
      'Take it back with "sudo chown -R $USER {0}", and likewise any file that is denied below.',
      home,
    );
    return {
      status: 'fail',
      detail: t('{0} belongs to another user, as after running OpenPets with sudo.', home),
      cure,
    };
  } catch (error) {
    return { status: 'fail', detail: t('{0} cannot be used.', home), cure: errorMessage(error) };
  }
}

async function launcherCheck(machine: Machine, isNeeded: boolean): Promise<Check> {
  const launcher = launcherPath(machine);
  const cure = t('Open the editor or reload its window, or run "openpets configure --agent <id> --global".');
  if (!existsSync(launcher))
    return { status: isNeeded ? 'fail' : 'warn', detail: t('{0} is missing.', launcher), cure };
  const { command, args } = mcpCommand({ machine });
  const version = await outputOf(machine, [command, ...args.slice(0, -1), '--version']);
  return version
    ? { status: 'ok', detail: t('The launcher runs (version {0}).', version.trim()) }
    : { status: 'fail', detail: t('The launcher does not run: {0}', launcher), cure };
}

function powerShellChecks(machine: Machine): Check[] {
  if (
    machine.platform !== 'win32' ||
    !existsSync(launcherPath(machine)) ||
    existsSync(powerShellEntry(machine))
  )
    return [];
  const detail = t(
    'In PowerShell, "openpets" goes through cmd, which acts on & | < > in an argument with no space.',
  );
  const cure = t(
    'Allow local scripts with "Set-ExecutionPolicy -Scope CurrentUser RemoteSigned" in Windows PowerShell, then reload the editor\'s window.',
  );
  return [{ status: 'info', detail, cure }];
}

export async function checkApp(machine: Machine): Promise<{ hub?: AppStatus; checks: Check[] }> {
  try {
    const hub = await callHub(machine, 'status', { details: true });
    const checks: Check[] = [
      { status: 'ok', detail: t('The socket answers (version {0}).', hub.appVersion) },
    ];
    if (machine.env.FLATPAK_ID)
      checks.push({
        status: 'fail',
        detail: t(
          'This runs in a Flatpak, which hides the socket and its settings folder from agents outside it.',
        ),
        cure: t("Install the editor from its maker's own package, and connect the agents from there."),
      });
    if (hub.paused)
      checks.push({
        status: 'warn',
        detail: t('The pet is paused.'),
        cure: t('Run "OpenPets: Pause or Resume Pet".'),
      });
    return { hub, checks: [...checks, ...(hub.dropped ? droppedChecks(hub.dropped, Date.now()) : [])] };
  } catch (error) {
    const cure = errorMessage(error);
    return {
      checks: [
        error instanceof SocketHidden
          ? { status: 'fail', detail: t('The socket is out of reach.'), cure }
          : { status: 'warn', detail: t('The socket does not answer.'), cure },
      ],
    };
  }
}
