import { once } from 'node:events';
import path from 'node:path';
import { Worker } from 'node:worker_threads';
import { errorCode, PetError } from '../base/errors';
import { t } from '../base/l10n';
import type { Machine } from '../base/machine';
import type { Recipe } from '../hatch/recipe';
import type { ImageContent } from '../pack/image';
import type { Sheet } from '../sheet';
import type { Drawings } from './hatchling-sheet';
import type { Job } from './thread';

export interface DrawingEnv {
  machine: Machine;
  /** The folder of our bundles, which also holds the built-in packs. */
  bundles: string;
}

/** Drawing takes seconds and much memory. A thread spares the editor the first, and gives the second back. */
async function run<Result>(bundles: string, job: Job): Promise<Result> {
  const worker = new Worker(path.join(bundles, 'drawing.js'), { workerData: job });
  try {
    return (await once(worker, 'message'))[0];
  } catch (error) {
    if (errorCode(error) !== 'ENOENT' && errorCode(error) !== 'MODULE_NOT_FOUND') throw error;
    throw new PetError(
      'incomplete_runtime',
      t(
        'A file that reads and draws pictures is missing from {0}. Restart the editor, or install OpenPets again.',
        bundles,
      ),
    );
  } finally {
    await worker.terminate();
  }
}

export function drawInThread(bundles: string, recipe: Recipe): Promise<Drawings> {
  return run(bundles, { recipe });
}

export function inspectInThread(bundles: string, webp: Uint8Array): Promise<ImageContent> {
  return run(bundles, { webp });
}

export function convertInThread(
  bundles: string,
  image: Uint8Array,
  sheet: Sheet,
): Promise<Uint8Array | undefined> {
  return run(bundles, { image, sheet });
}
