import { fieldsOf } from '../base/json';
import { plainText } from '../base/plain-text';
import { BUILT_IN_PETS, DEFAULT_PET_ALIAS } from '../pet';
import { ANIMATION_NAMES, STANDARD_SHEET } from '../sheet';
import type { Pack } from './read';

/** What is ignored here, or would keep the pack out of the OpenPets desktop app or Codex. */
export function portabilityNotes({ manifest: { id, fields }, sheet }: Pack): string[] {
  const isV2 = sheet.rows === STANDARD_SHEET.rows;
  const missing = ['id', 'displayName', 'description'].filter((key) => !fields[key]);
  const frame = fieldsOf(fields.frame);
  const unknown = Object.keys(fieldsOf(fields.animations)).filter(
    (name) => !ANIMATION_NAMES.some((known) => known === name),
  );
  const notes: [boolean, string][] = [
    [Boolean(fields.id) && fields.id !== id, `the desktop app refuses this "id"; write "${id}".`],
    [
      id === DEFAULT_PET_ALIAS || BUILT_IN_PETS.some((pet) => pet.id === id),
      'a built-in pet has this id, so the pack is installed under another.',
    ],
    [
      fields.frame !== undefined && !(frame.width && frame.height),
      '"frame" is ignored without both "width" and "height".',
    ],
    [unknown.length > 0, `these animations are never played: ${plainText(unknown.join(', '), 200)}.`],
    [missing.length > 0, `the desktop app also needs: ${missing.join(', ')}.`],
    [
      fields.spritesheetPath !== 'spritesheet.webp',
      'the desktop app needs "spritesheetPath": "spritesheet.webp".',
    ],
    [
      isV2 && fields.spriteVersionNumber !== 2,
      'this is a v2 sheet; other apps need "spriteVersionNumber": 2 to see that.',
    ],
    [
      !isV2 && fields.spriteVersionNumber !== undefined,
      'the desktop app refuses "spriteVersionNumber" on a v1 sheet; leave it out.',
    ],
    [
      sheet.cellWidth !== STANDARD_SHEET.cellWidth || sheet.columns !== STANDARD_SHEET.columns,
      'other apps expect 8 columns of 192 x 208 frames.',
    ],
  ];
  return notes.filter(([applies]) => applies).map(([, note]) => note);
}
