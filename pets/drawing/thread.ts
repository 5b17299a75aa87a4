import { parentPort, workerData } from 'node:worker_threads';
import type { Recipe } from '../hatch/recipe';
import type { ImageContent } from '../pack/image';
import type { Sheet } from '../sheet';
import { decodeWebp } from './codecs';
import { drawHatchling } from './hatchling-sheet';
import { isBlank } from './pixels';
import { convertSheet } from './standard-sheet';

export type Job = { recipe: Recipe } | { image: Uint8Array; sheet: Sheet } | { webp: Uint8Array };

async function inspect(webp: Uint8Array): Promise<ImageContent> {
  const pixels = await decodeWebp(webp);
  if (!pixels) return 'damaged';
  return isBlank(pixels) ? 'blank' : 'picture';
}

function work(job: Job): Promise<unknown> {
  if ('recipe' in job) return drawHatchling(job.recipe);
  return 'webp' in job ? inspect(job.webp) : convertSheet(job.image, job.sheet);
}

// A failure ends the thread, and so reaches whoever asked.
void work(workerData).then((result) => parentPort?.postMessage(result));
