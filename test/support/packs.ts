import { buffer } from 'node:stream/consumers';
import sharp from 'sharp';
import { ZipFile } from 'yazl';

const images = new Map();

export function sheetImage(width = 384, height = 572, format = 'webp', background = '#e88a') {
  const key = `${width} ${height} ${format} ${background}`;
  if (!images.has(key))
    images.set(
      key,
      sharp({ create: { width, height, channels: 4, background } })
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

/** The same, with a sheet of that colour. */
export async function colouredPack(colour, manifest = {}) {
  return packFiles(manifest, { 'spritesheet.webp': await sheetImage(384, 572, 'webp', colour) });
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
