// These come first, or they would look for their macOS builds.
import { buildSync } from 'esbuild';
import 'sharp';
import { createRequire } from 'node:module';

buildSync({ stdin: { contents: '' }, write: false });
const require = createRequire(import.meta.url);
require('./as-macos.cjs');
process.env.OPENPETS_TEST_NODE_OPTIONS = `--require ${JSON.stringify(require.resolve('./as-macos.cjs'))}`;
