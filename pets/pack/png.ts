import { createInflate } from 'node:zlib';
import type { ImageContent } from './image';

const SIGNATURE_BYTES = 8;
const PALETTE = 3;
/** By colour type; grey and palette images have one. */
const CHANNELS: Record<number, number> = { 2: 3, 4: 2, 6: 4 };

type Pass = [left: number, top: number, across: number, down: number];

const PLAIN: Pass[] = [[0, 0, 1, 1]];
const INTERLACED: Pass[] = [
  [0, 0, 8, 8],
  [4, 0, 8, 8],
  [0, 4, 4, 8],
  [2, 0, 4, 4],
  [0, 2, 2, 4],
  [1, 0, 2, 2],
  [0, 1, 1, 2],
];

/** A row's filter only adds neighbours of the same channel, so a channel is all zero exactly when its stored bytes are. */
export async function inspectPng(bytes: Buffer): Promise<ImageContent> {
  const [depth, type] = [bytes.readUInt8(24), bytes.readUInt8(25)];
  const channels = CHANNELS[type] ?? 1;
  const lengths = rowLengths(bytes, depth * channels);
  const needed = lengths.reduce((sum, length) => sum + 1 + length, 0);
  const data = await unpack(chunksOf(bytes, 'IDAT'), needed).catch(() => undefined);
  if (!data || data.length < needed) return 'damaged';

  const [alphas, palette] = [chunksOf(bytes, 'tRNS'), chunksOf(bytes, 'PLTE')];
  if (type === PALETTE && alphas.length * 3 >= palette.length && !alphas.some(Boolean)) return 'blank';
  const isZeroTransparent = type === PALETTE ? alphas[0] === 0 : channels % 2 === 0;
  if (!isZeroTransparent) return 'picture';
  const step = Math.ceil((depth * channels) / 8);
  const alphaAt = step - Math.ceil(depth / 8);
  let start = 1;
  for (const length of lengths) {
    for (let at = alphaAt; at < length; at += step) if (data[start + at]) return 'picture';
    start += length + 1;
  }
  return 'blank';
}

/** In bytes, without the one that names each row's filter. */
function rowLengths(bytes: Buffer, bitsPerPixel: number): number[] {
  const [width, height] = [bytes.readUInt32BE(16), bytes.readUInt32BE(20)];
  return (bytes[28] ? INTERLACED : PLAIN).flatMap(([left, top, across, down]) => {
    const length = Math.ceil((Math.ceil((width - left) / across) * bitsPerPixel) / 8);
    return length > 0 ? Array<number>(Math.ceil((height - top) / down)).fill(length) : [];
  });
}

/** Joined in one buffer as they are found, since a list of them could be millions long. */
function chunksOf(bytes: Buffer, name: string): Buffer {
  const joined = Buffer.allocUnsafe(bytes.length);
  let end = 0;
  for (let at = SIGNATURE_BYTES; at + 8 <= bytes.length; ) {
    const length = bytes.readUInt32BE(at);
    if (bytes.toString('latin1', at + 4, at + 8) === name)
      end += bytes.copy(joined, end, at + 8, at + 8 + length);
    at += length + 12;
  }
  return joined.subarray(0, end);
}

/** Unpacking also tests the pixel data's own checksum, and rejects when that fails. */
async function unpack(packed: Buffer, needed: number): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let unpacked = 0;
  for await (const chunk of createInflate().end(packed) as AsyncIterable<Buffer>) {
    if (unpacked < needed) chunks.push(chunk);
    unpacked += chunk.length;
    // Decoders ignore a surplus, and a bomb need not be unpacked to its end.
    if (unpacked > needed * 2) break;
  }
  return Buffer.concat(chunks);
}
