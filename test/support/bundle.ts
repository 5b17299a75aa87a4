import path from 'node:path';
import { buildSync } from 'esbuild';
import { ROOT } from '../../extension/dev/folders';

/** Bundles source for Node, also from outside the checkout. The main build of `jsonc-parser` cannot be bundled. */
export const bundle = (options) =>
  buildSync({
    bundle: true,
    platform: 'node',
    mainFields: ['module', 'main'],
    nodePaths: [path.join(ROOT, 'node_modules')],
    ...options,
  });
