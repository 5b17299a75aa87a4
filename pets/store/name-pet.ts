import { PetError } from '../base/errors';
import { t } from '../base/l10n';
import type { Machine } from '../base/machine';
import { nameProblem } from './names';
import { requireWritablePreferences, updatePreferences } from './preferences';
import { requirePet } from './store';

/** A blank name takes the given one back. Says what came of it. */
export async function namePet(machine: Machine, id: string, typed: string): Promise<string> {
  const before = requirePet(machine, id);
  const name = typed.trim();
  const problem = name && nameProblem(name);
  if (problem) throw new PetError('invalid_name', problem);
  requireWritablePreferences(machine);
  if (!name && !before.isNamed) return t('{0} has no given name to take back.', before.displayName);
  if (before.isNamed && before.displayName === name) return t('{0} already has that name.', name);
  await updatePreferences(machine, (preferences) => {
    if (name) preferences.petNames[id] = name;
    else delete preferences.petNames[id];
  });
  return name
    ? t('"{0}" is now called {1}, and the stage shows that name.', id, name)
    : t('"{0}" is {1} again, and the stage shows no name for it.', id, requirePet(machine, id).displayName);
}
