/** The launcher sets variables for itself. It notes what the user had in each, so that programs we start get that. */

/** Then comes the name. The value is `=` and the user's own; without the `=`, the user had none. */
export const SAVED_PREFIX = 'OPENPETS_SAVED_';

export function userEnvironment(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const restored = { ...env };
  for (const [key, saved = ''] of Object.entries(env)) {
    if (!key.startsWith(SAVED_PREFIX)) continue;
    const name = key.slice(SAVED_PREFIX.length);
    delete restored[key];
    if (saved.startsWith('=')) restored[name] = saved.slice(1);
    else delete restored[name];
  }
  return restored;
}

/** PowerShell's launcher gives this flag alone, and the real arguments as JSON in the variable. */
export const ARGUMENTS_FLAG = '--arguments-in-environment';
export const ARGUMENTS_VARIABLE = 'OPENPETS_ARGUMENTS';
