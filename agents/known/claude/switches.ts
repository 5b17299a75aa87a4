import type { Obstacle, ReadSetting, SetupContext } from '../../setup/entries';
import { decidingSetting, inAnyFolder, listsAnyOf, switchedOff } from '../../setup/switches';
import { policyFiles, settingsFiles } from './files';

/** What `--bare` and `--safe-mode` set. */
const MODES_WITHOUT_HOOKS = ['CLAUDE_CODE_SIMPLE', 'CLAUDE_CODE_SAFE_MODE'];

export function hooksSwitch(context: SetupContext, read: ReadSetting): Obstacle | undefined {
  const policies = policyFiles(context);
  for (const name of ['allowManagedHooksOnly', 'strictPluginOnlyCustomization']) {
    const setting = decidingSetting(read, policies, name);
    if (setting && (setting.value === true || listsAnyOf(setting, 'hooks')))
      return switchedOff(setting, `"${name}"`, policies);
  }
  return inAnyFolder(context, (folder) => {
    const files = [...policies, ...settingsFiles(context.machine, folder)];
    for (const keys of [['disableAllHooks'], ...MODES_WITHOUT_HOOKS.map((name) => ['env', name])]) {
      const setting = decidingSetting(read, files, ...keys);
      if (setting && /^(?:true|1)$/.test(String(setting.value)))
        return switchedOff(setting, `"${keys.at(-1)}"`, policies);
    }
    return undefined;
  });
}
