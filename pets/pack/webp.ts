import path from 'node:path';
import { inspectInThread } from '../drawing/in-thread';
import type { ImageContent } from './image';

const HEADER_BYTES = 12;
/** Source that runs unbundled uses the last build. */
const BUNDLES = __filename.endsWith('.ts') ? path.join(__dirname, '..', '..', 'dist') : __dirname;

/** WebP has no checksum, so only decoding tells what is in one. */
export async function inspectWebp(bytes: Buffer): Promise<ImageContent> {
  // The decoder takes no animation, which the editor does show.
  return hasFrame(bytes) ? 'picture' : inspectInThread(BUNDLES, bytes);
}

function hasFrame(bytes: Buffer): boolean {
  for (let at = HEADER_BYTES; at + 8 <= bytes.length; ) {
    const length = bytes.readUInt32LE(at + 4);
    if (bytes.toString('latin1', at, at + 4) === 'ANMF') return length > 0;
    at += 8 + length + (length % 2);
  }
  return false;
}

/** By the flags in its header: one image, with alpha. */
export function isStillWebpWithAlpha(image: Buffer): boolean {
  const kind = image.toString('latin1', 8, 16);
  if (kind === 'WEBPVP8L') return (image.readUInt8(24) & 0x10) !== 0;
  return kind === 'WEBPVP8X' && (image.readUInt8(20) & 0x12) === 0x10;
}
