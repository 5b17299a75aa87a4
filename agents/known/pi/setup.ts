import path from 'node:path';
import { t } from '../../../pets/base/l10n';
import type { Machine } from '../../../pets/base/machine';
import { pluginFile } from '../../setup/common-entries';
import type { AgentSetup, Entry, SetupContext } from '../../setup/entries';

function configFolder(machine: Machine): string {
  return machine.env.PI_CODING_AGENT_DIR || path.join(machine.userHome, '.pi', 'agent');
}

function extension(context: SetupContext): Entry[] {
  const folder = context.project ? path.join(context.project, '.pi') : configFolder(context.machine);
  return [pluginFile(context, path.join(folder, 'extensions', 'openpets.js'), 'plugin-pi.js')];
}

export const piSetup: AgentSetup = {
  configFolder,
  nextStep: () =>
    t('Run /reload in Pi, or restart it. A project extension loads once you trust the project.'),
  parts: [{ id: 'plugin', entries: extension }],
};
