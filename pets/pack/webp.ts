import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import { brotliDecompressSync } from 'node:zlib';
import createDecoder from '@jsquash/webp/codec/dec/webp_dec.js';
import { isBlank } from '../drawing/pixels';
import type { ImageContent } from './image';

const HEADER_BYTES = 12;

/** WebP has no checksum, so only decoding tells what is in one. */
export async function inspectWebp(bytes: Buffer): Promise<ImageContent> {
  // The decoder takes no animation, which the editor does show.
  if (hasFrame(bytes)) return 'picture';
  // Left to itself, the decoder would fetch its code by its address.
  const options = { wasmBinary: decoderCode(), locateFile: (name: string) => name };
  const pixels = (await createDecoder(options)).decode(bytes);
  if (!pixels) return 'damaged';
  return isBlank(pixels) ? 'blank' : 'picture';
}

function hasFrame(bytes: Buffer): boolean {
  for (let at = HEADER_BYTES; at + 8 <= bytes.length; ) {
    const length = bytes.readUInt32LE(at + 4);
    if (bytes.toString('latin1', at, at + 4) === 'ANMF') return length > 0;
    at += 8 + length + (length % 2);
  }
  return false;
}

/** The build puts it beside the bundles. Source that runs unbundled has it in its package. */
function decoderCode(): Buffer {
  return __filename.endsWith('.ts')
    ? readFileSync(createRequire(__filename).resolve('@jsquash/webp/codec/dec/webp_dec.wasm'))
    : brotliDecompressSync(readFileSync(path.join(__dirname, 'webp-decoder.wasm.br')));
}
