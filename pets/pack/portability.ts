import { STANDARD_SHEET } from '../sheet';
import type { Pack } from './read';

/** What works here but would keep the pack out of the OpenPets desktop app or Codex. */
export function portabilityNotes({ manifest: { fields }, sheet }: Pack): string[] {
  const isV2 = sheet.rows === STANDARD_SHEET.rows;
  const missing = ['id', 'displayName', 'description'].filter((key) => !fields[key]);
  const notes: [boolean, string][] = [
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
