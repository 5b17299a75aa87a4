import { env, window } from 'vscode';
import { linkLauncher } from '../../../agents/launcher/link';
import { ensureRuntime } from '../../../agents/launcher/runtime';
import { diagnose, formatDiagnosis } from '../../../agents/setup/doctor';
import { genericMcpConfig, MCP_ROOT_KEYS, type McpRootKey } from '../../../agents/setup/generic-mcp';
import { t } from '../../../pets/base/l10n';
import { GUIDANCE } from '../../../pets/speech/guidance';
import { inform } from '../../views/notices';
import { trustedProjects } from '../../window/projects';
import type { WindowServices } from '../../window/services';
import type { SetupUi } from './change';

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
  const { machine, bundles, model } = services;
  const diagnosis = diagnose({
    machine,
    bundles,
    projects: trustedProjects(),
    commandPaths: model.settings.agentCommands,
  });
  window.setStatusBarMessage(t('OpenPets is checking your setup…'), diagnosis);
  await documents.showText('OpenPets Doctor.txt', formatDiagnosis(await diagnosis));
}

export async function installCli(services: WindowServices): Promise<void> {
  await ensureRuntime(services);
  const { file, isOnPath } = await linkLauncher(services.machine);
  const text = isOnPath
    ? t('Installed {0}. "openpets" now works in any terminal.', file)
    : t('Installed {0}. If a new terminal cannot find "openpets", add that folder to your PATH.', file);
  inform(text);
}
