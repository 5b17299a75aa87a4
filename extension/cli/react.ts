import type { Fields } from '../../pets/base/json';
import { thisMachine } from '../../pets/base/machine';
import { callHub, describeCaller } from '../../pets/ipc/client';
import { FALLBACK_EXPLANATIONS } from '../../pets/ipc/protocol';
import type { Reaction } from '../../pets/reactions';
import { requireSpeech } from '../../pets/speech/speech';

interface PetOption {
  pet?: string;
}

export async function react(reaction: Reaction, { pet }: PetOption): Promise<void> {
  explain(await callHub(thisMachine(), 'pet.react', { ...describeCaller(pet), reaction }));
}

export async function say(
  words: string[],
  { pet, reaction }: PetOption & { reaction?: Reaction },
): Promise<void> {
  explain(
    await callHub(thisMachine(), 'pet.say', {
      ...describeCaller(pet),
      reaction,
      message: requireSpeech(words.join(' ')),
    }),
  );
}

/** Silent when all went as asked. */
function explain({ reason, fallbackReason }: Fields): void {
  const fallback = FALLBACK_EXPLANATIONS[String(fallbackReason)];
  if (fallback)
    console.error(`openpets: used the default pet, because ${fallback}. "openpets pets" lists them.`);
  if (reason)
    console.error(
      `openpets: not shown, because ${reason === 'paused' ? 'the pet is paused' : 'speech is turned off'}.`,
    );
}
