import { t } from '../../../pets/base/l10n';
import { systemFolder } from '../../../pets/base/machine';
import { SERVER_NAME } from '../../setup/common-entries';
import type { Obstacle, ReadSetting, SetupContext } from '../../setup/entries';
import { pathsIn, pluginPath } from '../../setup/opencode-layout';
import { decidingSetting, inAnyFolder, switchedOff } from '../../setup/switches';
import { layout } from './layout';

const POLICY_FOLDERS = {
  linux: '/etc/kilo',
  darwin: '/Library/Application Support/kilo',
  win32: 'C:\\ProgramData\\kilo',
};

export function serverObstacle(context: SetupContext, read: ReadSetting): Obstacle | undefined {
  const policies = pathsIn(systemFolder(context.machine, POLICY_FOLDERS), ['kilo.json', 'kilo.jsonc']);
  const filesOf = (project: string | undefined): string[] => [
    ...layout.files({ ...context, project }),
    ...layout.otherFiles({ ...context, project }),
  ];
  const ignored = ignoredProject(context, filesOf(context.project).find(context.exists));
  if (ignored) return ignored;
  return inAnyFolder(context, (folder) => {
    const files = [...policies, ...(folder ? filesOf(folder) : []), ...filesOf(undefined)];
    const enabled = decidingSetting(read, files, 'mcp', SERVER_NAME, 'enabled');
    return enabled?.value === false ? switchedOff(enabled, '"enabled": false', policies) : undefined;
  });
}

export function pluginObstacle(context: SetupContext): Obstacle | undefined {
  const file = pluginPath(layout, context);
  return offByVariable(context, 'KILO_PURE', file) ?? ignoredProject(context, file);
}

function ignoredProject(context: SetupContext, file: string | undefined): Obstacle | undefined {
  return context.project && file ? offByVariable(context, 'KILO_DISABLE_PROJECT_CONFIG', file) : undefined;
}

function offByVariable({ machine }: SetupContext, variable: string, file: string): Obstacle | undefined {
  if (!/^(?:1|true)$/i.test(machine.env[variable] ?? '')) return undefined;
  return {
    file,
    problem: t(
      'Kilo does not load it while {0} is set. Remove that variable from your environment.',
      variable,
    ),
  };
}
