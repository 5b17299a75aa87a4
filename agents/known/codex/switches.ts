import { createHash } from 'node:crypto';
import path from 'node:path';
import { type Fields, fieldsOf } from '../../../pets/base/json';
import { t } from '../../../pets/base/l10n';
import { systemFolder } from '../../../pets/base/machine';
import { isSamePath } from '../../../pets/base/paths';
import { MANAGED_FLAG } from '../../launcher/commands';
import type { Obstacle, ReadSetting, SetupContext } from '../../setup/entries';
import { decidingSetting, inAnyFolder, switchedOff } from '../../setup/switches';

const POLICY_FOLDERS = { linux: '/etc/codex', darwin: '/etc/codex', win32: 'C:\\ProgramData\\OpenAI\\Codex' };

/** In each of these, `config` is the user's own config.toml. */

export function hooksSwitch(context: SetupContext, read: ReadSetting, config: string): Obstacle | undefined {
  const system = (name: string): string => path.join(systemFolder(context.machine, POLICY_FOLDERS), name);
  const policies = [system('requirements.toml'), system('managed_config.toml')];
  const onlyManaged = read(system('requirements.toml'), 'allow_managed_hooks_only');
  if (onlyManaged.value === true) return switchedOff(onlyManaged, '"allow_managed_hooks_only"', policies);
  return inAnyFolder(context, (folder) => {
    const own = folder ? [path.join(folder, '.codex', 'config.toml')] : [];
    const files = [...policies, ...own, config, system('config.toml')];
    for (const name of ['hooks', 'codex_hooks']) {
      const setting = decidingSetting(read, files, 'features', name);
      if (setting)
        return setting.value === false ? switchedOff(setting, `"${name} = false"`, policies) : undefined;
    }
    return undefined;
  });
}

export function untrustedProject(
  { project, repository }: SetupContext,
  read: ReadSetting,
  config: string,
): Obstacle | undefined {
  if (!project) return undefined;
  // On Windows Codex writes them in lower case.
  const known = Object.keys(fieldsOf(read(config, 'projects').value));
  const level = [project, ...(repository ? [repository.checkout, repository.main] : [])]
    .flatMap((folder) => known.filter((key) => isSamePath(key, folder)))
    .map((folder) => read(config, 'projects', folder, 'trust_level'))
    .find(({ value }) => value !== undefined);
  const problem = t(
    '{0} is an untrusted folder for Codex, which ignores its config. Start Codex in it, and trust it when asked.',
    project,
  );
  return level?.value === 'trusted'
    ? undefined
    : { file: config, line: level?.line, problem, awaitsTrust: true };
}

/** Codex files its trust under each hook's file, event and position, with a hash of the hook. */
export function untrustedHooks(read: ReadSetting, config: string, file: string): Obstacle | undefined {
  const { value, line } = read(config, 'hooks', 'state');
  const states = new Map(
    Object.entries(fieldsOf(value)).flatMap(([key, state]) => {
      const [, source, place] = /^(.*):(\w+:\d+:\d+)$/s.exec(key) ?? [];
      return isSamePath(source, file) ? [[place, fieldsOf(state)] as const] : [];
    }),
  );
  const verdicts = Object.entries(fieldsOf(read(file, 'hooks').value)).flatMap(([name, groups]) => {
    const event = name.replace(/\B[A-Z]/g, '_$&').toLowerCase();
    return oursIn(groups).map(({ hook, position }) => {
      const hash = hashOf(event, hook);
      const { trusted_hash: trusted, enabled } = states.get(`${event}:${position}`) ?? {};
      if (enabled === false) return 'lost';
      // A hash of another form is one that we cannot check.
      if (trusted === hash || (typeof trusted === 'string' && !/^sha256:[\da-f]{64}$/.test(trusted)))
        return 'trusted';
      const hasMoved = [...states.values()].some((state) => state.trusted_hash === hash);
      return hasMoved ? 'lost' : 'pending';
    });
  });
  if (verdicts.includes('lost')) {
    const problem = t(
      'Codex skips hooks that you had trusted: they were switched off, or another tool moved them. Run /hooks in Codex and trust them again.',
    );
    return { file: config, line, problem };
  }
  const problem = t('The hooks are untrusted, so Codex skips them. Run /hooks in Codex and trust them.');
  return verdicts.includes('pending') ? { file: config, problem, awaitsTrust: true } : undefined;
}

function oursIn(groups: unknown): { hook: Fields; position: string }[] {
  return [groups]
    .flat()
    .flatMap((group, outer) =>
      [fieldsOf(group).hooks]
        .flat()
        .flatMap((hook, inner) =>
          String(fieldsOf(hook).command).includes(MANAGED_FLAG) &&
          String(fieldsOf(hook).command).includes('--agent codex')
            ? [{ hook: fieldsOf(hook), position: `${outer}:${inner}` }]
            : [],
        ),
    );
}

/** As Codex makes it: of JSON with its keys in order. */
function hashOf(event: string, { command, timeout, type }: Fields): string {
  const identity = JSON.stringify({ event_name: event, hooks: [{ async: false, command, timeout, type }] });
  return `sha256:${createHash('sha256').update(identity).digest('hex')}`;
}
