import path from 'node:path';
import { t } from '../../../pets/base/l10n';
import { type Machine, xdgConfigHome } from '../../../pets/base/machine';
import type { AgentSetup, SetupContext } from '../../setup/entries';
import {
  instructionEntries,
  type Layout,
  pathsIn,
  pluginEntries,
  serverEntries,
} from '../../setup/opencode-layout';

const NAMES = ['opencode.jsonc', 'opencode.json'];

/** On Windows too, this is `~/.config` and not AppData. */
function configFolder(machine: Machine): string {
  return machine.env.OPENCODE_CONFIG_DIR || path.join(xdgConfigHome(machine), 'opencode');
}

function folder({ machine, project }: SetupContext): string {
  return project ? path.join(project, '.opencode') : configFolder(machine);
}

const layout: Layout = {
  schema: 'https://opencode.ai/config.json',
  folder,
  files(context) {
    const readsOldName = !context.project && !context.machine.env.OPENCODE_CONFIG_DIR;
    return pathsIn(folder(context), readsOldName ? [...NAMES, 'config.json'] : NAMES);
  },
  // Kilo reads these too, and refuses the whole file over our `{env:HOME}`.
  otherFiles: ({ project }) => (project ? pathsIn(project, NAMES) : []),
};

export const openCodeSetup: AgentSetup = {
  configFolder,
  nextStep: () => t('Restart OpenCode. With version 2, first run "opencode service stop".'),
  parts: [
    {
      id: 'mcp',
      entries: (context) => serverEntries(layout, context, { home: '{env:HOME}', extra: { enabled: true } }),
    },
    { id: 'instructions', entries: (context) => instructionEntries(layout, context) },
    { id: 'plugin', entries: (context) => pluginEntries(layout, context, 'plugin-opencode.js') },
  ],
};
