import { thisMachine } from '../../pets/base/machine';
import { callHub, describeCaller } from '../../pets/ipc/client';
import { explainFallback, explainNotShown } from '../../pets/ipc/explanations';
import type { Performed } from '../../pets/ipc/results';
import type { Reaction } from '../../pets/reactions';
import { complain } from './output';

export async function react(reaction: Reaction, { pet }: { pet?: string }): Promise<void> {
  explain(await callHub(thisMachine(), 'pet.react', { ...describeCaller(pet), reaction }));
}

/** Silent when all went as asked. */
export function explain({ reason, fallbackReason }: Performed): void {
  const fallback = explainFallback(fallbackReason);
  if (fallback) complain(`used the default pet, because ${fallback}. "openpets pets" lists them.`);
  if (reason) complain(`not shown, because ${explainNotShown(reason)}.`);
}
