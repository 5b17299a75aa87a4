import { env, l10n, window } from 'vscode';
import { linkLauncher } from '../../../agents/launcher/link';
import { diagnose, formatDiagnosis } from '../../../agents/setup/doctor';
import { genericMcpConfig, MCP_ROOT_KEYS, type McpRootKey } from '../../../agents/setup/generic-mcp';
import { GUIDANCE } from '../../../pets/guidance';
import { ensureRuntime } from '../../user-home';
import { inform } from '../../views/notices';
import type { Workbench } from '../../workbench';
import type { SetupTools } from './change';
import { trustedProjects } from './sites';

export async function copyMcpConfig(workbench: Workbench): Promise<void> {
  const shapes = Object.entries(MCP_ROOT_KEYS).map(([key, description]) => ({
    label: key,
    description,
    text: genericMcpConfig(workbench.machine, key as McpRootKey),
  }));
  const instructions = {
    label: l10n.t('Recommended instructions'),
    description: l10n.t("for the client's rules file"),
    text: GUIDANCE,
  };
  const choice = await window.showQuickPick([...shapes, instructions], {
    title: l10n.t('Copy MCP Config'),
    placeHolder: l10n.t('Under which key does the client list its servers?'),
  });
  if (!choice) return;
  await ensureRuntime(workbench);
  await env.clipboard.writeText(choice.text);
  const more = choice === instructions ? [] : [l10n.t('Copy the Instructions Too')];
  if (await window.showInformationMessage(l10n.t("Copied. Paste it into the client's file."), ...more))
    await env.clipboard.writeText(GUIDANCE);
}

export async function runDoctor({ workbench, documents }: SetupTools): Promise<void> {
  const { machine, bundles, model } = workbench;
  const examination = diagnose({
    machine,
    bundles,
    projects: trustedProjects(),
    commandPaths: model.settings.agentCommands,
  });
  window.setStatusBarMessage(l10n.t('OpenPets is checking your setup…'), examination);
  await documents.showText('OpenPets Doctor.txt', formatDiagnosis(await examination));
}

export async function installCli(workbench: Workbench): Promise<void> {
  await ensureRuntime(workbench);
  const { file, isOnPath } = await linkLauncher(workbench.machine);
  const text = isOnPath
    ? l10n.t('Installed {0}. "openpets" now works in any terminal.', file)
    : l10n.t('Installed {0}. If a new terminal cannot find "openpets", add that folder to your PATH.', file);
  inform(text);
}
