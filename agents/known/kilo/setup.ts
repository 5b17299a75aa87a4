import { t } from '../../../pets/base/l10n';
import type { AgentSetup } from '../../setup/entries';
import { instructionEntries, pluginEntries, serverEntries } from '../../setup/opencode-layout';
import { configFolder, layout } from './layout';
import { pluginObstacle, serverObstacle } from './switches';

export const kiloSetup: AgentSetup = {
  configFolder,
  nextStep: () => t('Restart Kilo. For its editor extension, reload the window.'),
  parts: [
    // Kilo refuses a project's file that names a variable, and `enabled` would override the user's switch in a lower file.
    { id: 'mcp', entries: (context) => serverEntries(layout, context), obstacle: serverObstacle },
    { id: 'instructions', entries: (context) => instructionEntries(layout, context) },
    {
      id: 'plugin',
      entries: (context) => pluginEntries(layout, context, 'plugin-kilo.js'),
      obstacle: pluginObstacle,
    },
  ],
};
