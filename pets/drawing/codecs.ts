/// <reference path="../../node_modules/@jsquash/webp/emscripten-types.d.ts" />
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { brotliDecompressSync } from 'node:zlib';
import createDecoder from '@jsquash/webp/codec/dec/webp_dec.js';
import createEncoder from '@jsquash/webp/codec/enc/webp_enc.js';
import { defaultOptions } from '@jsquash/webp/meta.js';
import { initWasm, Resvg } from '@resvg/resvg-wasm';
import { WEBP } from 'image-size/types/webp';
import type { ImageSize } from '../pack/image';
import type { Pixels } from './pixels';

/** The build puts the WebAssembly files beside this bundle. */
const wasm = (name: string): Buffer => brotliDecompressSync(readFileSync(path.join(__dirname, `${name}.br`)));

/** Left to themselves, the WebP codecs would fetch their code by its address. */
const withCode = (name: string): EmscriptenWasm.ModuleOpts & { wasmBinary: Buffer } => ({
  wasmBinary: wasm(name),
  locateFile: () => name,
});

/** Once in each thread, before `renderSvg`. */
export function loadRenderer(): Promise<void> {
  return initWasm(wasm('resvg.wasm'));
}

export function renderSvg(svg: string): Pixels {
  const renderer = new Resvg(svg);
  const image = renderer.render();
  const { width, height } = image;
  const data = new Uint8ClampedArray(image.pixels);
  image.free();
  renderer.free();
  // The renderer gives colours multiplied by alpha, which would darken every soft edge.
  for (let at = 0; at < data.length; at += 4) {
    const alpha = data[at + 3] ?? 0;
    if (alpha === 0 || alpha === 255) continue;
    for (let channel = at; channel < at + 3; channel += 1)
      data[channel] = ((data[channel] ?? 0) * 255) / alpha;
  }
  return { width, height, data };
}

/** Undefined for one that is damaged or animated. */
export async function decodeWebp(bytes: Uint8Array): Promise<Pixels | undefined> {
  return (await createDecoder(withCode('webp-decoder.wasm'))).decode(Buffer.from(bytes)) ?? undefined;
}

/** A damaged PNG comes out blank. */
export async function decodeImage(bytes: Buffer, { width, height }: ImageSize): Promise<Pixels | undefined> {
  if (WEBP.validate(bytes)) return decodeWebp(bytes);
  await loadRenderer();
  const size = `width="${width}" height="${height}"`;
  const image = `<image ${size} image-rendering="optimizeSpeed" href="data:image/png;base64,${bytes.toString('base64')}"/>`;
  return renderSvg(`<svg xmlns="http://www.w3.org/2000/svg" ${size}>${image}</svg>`);
}

/** Lossless at the least effort, which is also several times quicker than lossy. */
export async function encodeWebp({ data, width, height }: Pixels): Promise<Uint8Array> {
  const encoder = await createEncoder(withCode('webp-encoder.wasm'));
  const bytes = encoder.encode(data, width, height, {
    ...defaultOptions,
    lossless: 1,
    method: 0,
    quality: 0,
  });
  if (!bytes) throw new Error('The WebP encoder ran out of memory.');
  return bytes;
}
