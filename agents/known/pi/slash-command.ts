import { PetError } from '../../../pets/base/errors';
import { fieldsOf } from '../../../pets/base/json';
import type { Machine } from '../../../pets/base/machine';
import { callHub, describeCaller } from '../../../pets/ipc/client';
import { isReaction, REACTIONS } from '../../../pets/reactions';
import { requireSpeech } from '../../../pets/speech/speech';

const HELP = 'Use /openpets status, test, react <reaction>, say <message> or help.';

/** Runs `/openpets …` and returns the line to show. */
export async function runSlashCommand(
  machine: Machine,
  pet: string | undefined,
  line: string,
): Promise<string> {
  const [, name = '', rest = ''] = /^\s*(\S*)\s*([\s\S]*)$/.exec(line) ?? [];
  const caller = describeCaller(pet);
  const show = async (method: 'pet.say' | 'pet.react', params: object): Promise<string> => {
    const { shown, reason } = await callHub(machine, method, { ...caller, ...params });
    return shown ? 'Sent to the pet.' : `Not shown (${String(reason)}).`;
  };
  switch (name) {
    case 'status':
      return `OpenPets is running. The pet is ${String(fieldsOf(await callHub(machine, 'status', caller)).actualTargetPetName)}.`;
    case 'test':
      return show('pet.say', { message: 'Hello from Pi!', reaction: 'waving' });
    case 'react':
      if (!isReaction(rest.trim()))
        throw new PetError('invalid_params', `Choose a reaction: ${REACTIONS.join(', ')}.`);
      return show('pet.react', { reaction: rest.trim() });
    case 'say':
      return show('pet.say', { message: requireSpeech(rest) });
    default:
      return HELP;
  }
}
