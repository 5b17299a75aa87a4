import { env, window } from 'vscode';
import { diagnose, diagnosisLines } from '../../../agents/doctor/doctor';
import { linkLauncher } from '../../../agents/launcher/link';
import { syncPowerShellEntry } from '../../../agents/launcher/powershell-entry';
import { ensureRuntime } from '../../../agents/launcher/runtime';
import { genericMcpConfig, MCP_ROOT_KEYS, type McpRootKey } from '../../../agents/setup/generic-mcp';
import { t } from '../../../pets/base/l10n';
import { GUIDANCE } from '../../../pets/speech/guidance';
import { inform } from '../../views/notices';
import { projectFolders, trustedProjects } from '../../window/projects';
import type { WindowServices } from '../../window/services';
import type { SetupUi } from './consent';

export async function copyMcpConfig(services: WindowServices): Promise<void> {
  const shapes = Object.entries(MCP_ROOT_KEYS).map(([key, description]) => ({
    label: key,
    description,
    text: genericMcpConfig(services.machine, key as McpRootKey),
  }));
  const instructions = {
    label: t('Recommended instructions'),
    description: t("for the client's rules file"),
    text: GUIDANCE,
  };
  const choice = await window.showQuickPick([...shapes, instructions], {
    title: t('Copy MCP Config'),
    placeHolder: t('Under which key does the client list its servers?'),
  });
  if (!choice) return;
  await ensureRuntime(services);
  await env.clipboard.writeText(choice.text);
  const more = choice === instructions ? [] : [t('Copy the Instructions Too')];
  if (await window.showInformationMessage(t("Copied. Paste it into the client's file."), ...more))
    await env.clipboard.writeText(GUIDANCE);
}

export async function runDoctor({ services, documents }: SetupUi): Promise<void> {
  const { machine, bundles, model, setups } = services;
  const projects = trustedProjects();
  // With one folder, a new terminal opens in it.
  const here = projectFolders().length === 1 ? projects[0] : undefined;
  const commandPaths = model.settings.agentCommands;
  const diagnosis = diagnose(
    { machine, bundles, isEditor: true, projects, here, commandPaths },
    setups.current(),
  );
  window.setStatusBarMessage(t('OpenPets is checking your setup…'), diagnosis);
  // The editor does not wrap lines, so each sentence of a cure gets its own.
  const lines = diagnosisLines(await diagnosis).map((line) =>
    line.replace(/(?<=\.) (?=\p{Lu})/gu, '\n      '),
  );
  await documents.showText('OpenPets Doctor.txt', lines.join('\n'));
}

export async function installCli(services: WindowServices): Promise<void> {
  await ensureRuntime(services);
  const { file, isOnPath } = await linkLauncher(services.machine);
  await syncPowerShellEntry(services);
  const text = isOnPath
    ? t('Installed {0}. "openpets" now works in any terminal.', file)
    : t('Installed {0}. If a new terminal cannot find "openpets", add that folder to your PATH.', file);
  inform(text);
}
