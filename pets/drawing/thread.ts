import { parentPort, workerData } from 'node:worker_threads';
import type { Recipe } from '../hatch/recipe';
import type { Sheet } from '../sheet';
import { drawHatchling } from './hatchling-sheet';
import { convertSheet } from './standard-sheet';

export type Job = { recipe: Recipe } | { image: Uint8Array; sheet: Sheet };

const job: Job = workerData;
// A failure ends the thread, and so reaches whoever asked.
void ('recipe' in job ? drawHatchling(job.recipe) : convertSheet(job.image, job.sheet)).then((result) =>
  parentPort?.postMessage(result),
);
