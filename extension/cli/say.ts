import { thisMachine } from '../../pets/base/machine';
import { callHub, describeCaller } from '../../pets/ipc/client';
import type { Reaction } from '../../pets/reactions';
import { requireSpeech } from '../../pets/speech/speech';
import { explain } from './react';

export async function say(
  words: string[],
  { pet, reaction }: { pet?: string; reaction?: Reaction },
): Promise<void> {
  explain(
    await callHub(thisMachine(), 'pet.say', {
      ...describeCaller(pet),
      reaction,
      message: requireSpeech(words.join(' ')),
    }),
  );
}
