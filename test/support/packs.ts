import { buffer } from 'node:stream/consumers';
import sharp from 'sharp';
import { ZipFile } from 'yazl';

const images = new Map();

export function sheetImage(width = 384, height = 572, format = 'webp') {
  const key = `${width} ${height} ${format}`;
  if (!images.has(key))
    images.set(
      key,
      sharp({ create: { width, height, channels: 4, background: '#e88a' } })
        [format]()
        .toBuffer(),
    );
  return images.get(key);
}

/** A pack's files by name. The sheet is a quarter-size v2. */
export async function packFiles(manifest = {}, more = {}) {
  const fields = {
    id: 'tofu',
    displayName: 'Tofu',
    description: 'A soft one.',
    spritesheetPath: 'spritesheet.webp',
    ...manifest,
  };
  return { 'pet.json': JSON.stringify(fields), 'spritesheet.webp': await sheetImage(), ...more };
}

export function writePack(scratch, folder, files) {
  for (const [name, content] of Object.entries(files))
    if (content !== undefined) scratch.write(`${folder}/${name}`, content);
  return scratch.path(folder);
}

export function zipOf(files, prefix = '', options = {}) {
  const zip = new ZipFile();
  for (const [name, content] of Object.entries(files))
    zip.addBuffer(Buffer.from(content), prefix + name, options[name]);
  zip.end();
  return buffer(zip.outputStream);
}
