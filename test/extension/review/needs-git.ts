import { describe } from 'vitest';
import { IS_WINDOWS } from '../../support/scratch';

/** A scratch home on Windows has no `git` on its PATH. */
export const describeWithGit = describe.skipIf(IS_WINDOWS);
