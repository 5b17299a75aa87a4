import fc from 'fast-check';
import { describe, it, onTestFinished } from 'vitest';
import { IS_WINDOWS, Scratch } from './scratch';

fc.configureGlobal({ seed: 20_261_225, numRuns: 200 });

export { fc };

/** A scratch home that lasts as long as the running test. */
export function scratch(options = {}) {
  const made = new Scratch(options);
  onTestFinished(() => made.dispose(), 30_000);
  return made;
}

export const posixIt = it.skipIf(IS_WINDOWS);
export const linuxIt = it.skipIf(process.platform !== 'linux');

/** A suite that needs something provisioned. Without it the suite is skipped with the cure, and fails in CI. */
export function describeWith(name, provided, suite) {
  if (!provided.missing) return describe(name, suite);
  const message = `"${name}" cannot run: ${provided.missing}`;
  if (process.env.CI === 'true') throw new Error(message);
  process.stderr.write(`\nSKIPPED ${message}\n`);
  return describe.skip(name, suite);
}
