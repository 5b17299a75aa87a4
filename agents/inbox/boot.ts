import { readFileSync } from 'node:fs';
import { uptime } from 'node:os';
import { SECOND } from '../../pets/base/clock';

/** No agent outlives its machine, and the process ids in its events would now be others'. */

/** Only Linux has one. It is needed there, because a virtual machine's uptime can stand still while its host sleeps. */
export function bootId(): string | undefined {
  try {
    return readFileSync('/proc/sys/kernel/random/boot_id', 'utf8').trim();
  } catch {
    return undefined;
  }
}

export function isOfThisBoot({ boot, at }: { boot?: string; at: number }): boolean {
  return boot ? boot === bootId() : at > Date.now() - (uptime() + 1) * SECOND;
}

/** Linux's mark of when this process started, which tells it from a later one with its id. */
export function ownStart(): string | undefined {
  try {
    return readFileSync('/proc/self/stat', 'utf8').replace(/.*\) /s, '').split(' ')[19];
  } catch {
    return undefined;
  }
}
