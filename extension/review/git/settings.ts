import path from 'node:path';
import { expandHome } from '../../../pets/base/machine';
import { type Git, runGit, withoutGitVariables } from './program';
import type { Tree } from './trees';

/** Of the user's and the repository's settings, those that say what a file is. None of them names a program. */
const HARMLESS = [
  ...['excludesfile', 'attributesfile', 'autocrlf', 'eol', 'ignorecase', 'filemode', 'symlinks'],
  ...['precomposeunicode', 'longpaths', 'fscache', 'trustctime', 'checkstat'],
];
const PATTERN = `^(core\\.(${HARMLESS.join('|')})|extensions\\.objectformat)$`;

/** These say where the user's settings are, and so which files the user ignores. */
const CONFIG_VARIABLES = ['GIT_CONFIG_GLOBAL', 'GIT_CONFIG_SYSTEM', 'GIT_CONFIG_NOSYSTEM'];

export type GitSettings = Record<string, string>;

/** The one command that sees the repository's own config. It only prints. */
export async function readSettings(git: Git, { gitFolder }: Tree): Promise<GitSettings> {
  const { machine } = git;
  const env = withoutGitVariables(machine.env, CONFIG_VARIABLES);
  const args = [`--git-dir=${gitFolder}`, 'config', '-z', '--get-regexp', PATTERN];
  const output = await runGit(git, args, { env, mayExitWithOne: true });
  const usual = path.join(env.XDG_CONFIG_HOME || path.join(env.HOME || machine.userHome, '.config'), 'git');
  const settings: GitSettings = {
    'core.excludesfile': path.join(usual, 'ignore'),
    'core.attributesfile': path.join(usual, 'attributes'),
  };
  for (const entry of output.toString().split('\0')) {
    const [name, value = 'true'] = entry.split('\n');
    if (name) settings[name] = expandHome({ ...machine, userHome: env.HOME || machine.userHome }, value);
  }
  return settings;
}

export function isOff(value: string): boolean {
  return /^(?:false|no|off|0|)$/i.test(value);
}

export function hashOf(settings: GitSettings): 'sha1' | 'sha256' {
  return settings['extensions.objectformat'] === 'sha256' ? 'sha256' : 'sha1';
}
