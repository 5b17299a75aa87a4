/** Writes every picture that the extension ships. */
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Character } from './character';
import { CHARACTERS } from './characters';
import { encodeSheet } from './encode-sheet';
import { buildFont } from './font';
import { buildActivityIcon, buildExtensionIcon } from './icons';
import { PROP_NAMES, propSvg } from './props';
import { asleepSvg, sheetSvg } from './sheet';

async function write(path: string, content: string | Uint8Array): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  await writeFile(path, content);
}

async function buildPet(outDir: string, character: Character): Promise<void> {
  const { id, displayName, description } = character;
  const manifest = {
    id,
    displayName,
    description,
    spritesheetPath: 'spritesheet.webp',
    spriteVersionNumber: 2,
  };
  const sheet = sheetSvg(character);
  await write(join(outDir, 'pets', id, 'pet.json'), `${JSON.stringify(manifest, null, 2)}\n`);
  await write(
    join(outDir, 'pets', id, manifest.spritesheetPath),
    await encodeSheet(sheet, character.limb.outline),
  );
  await write(join(outDir, 'media', 'art', `${id}.svg`), sheet);
  await write(join(outDir, 'media', 'art', `${id}-asleep.svg`), asleepSvg(character));
}

export async function buildArt(outDir: string): Promise<void> {
  const media = join(outDir, 'media');
  await Promise.all(CHARACTERS.map((character) => buildPet(outDir, character)));
  for (const name of PROP_NAMES) await write(join(media, 'props', `${name}.svg`), propSvg(name));
  await write(join(media, 'faces.ttf'), await buildFont());
  await write(join(media, 'icon.png'), await buildExtensionIcon());
  await write(join(media, 'activity.svg'), await buildActivityIcon());
}
