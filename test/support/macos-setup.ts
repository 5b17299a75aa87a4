// These come first, or they would look for their macOS builds.
import { buildSync } from 'esbuild';
import 'sharp';
import { createRequire } from 'node:module';

buildSync({ stdin: { contents: '' }, write: false });
createRequire(import.meta.url)('./as-macos.cjs');
