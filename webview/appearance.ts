import type { Sheet } from '../pets/sheet';

/** What the messages of several pages have in common. */

export interface PetArt {
  id: string;
  name: string;
  sheet: Sheet;
  image: string;
  /** Built-in and hatched pets also have the sheet as a vector, for large sizes, and a sleeping pose. */
  vector?: string;
  asleep?: string;
  /** It was drawn with room for a prop at the top right. */
  hasRoomForProp?: boolean;
}

export type Motion = 'system' | 'full' | 'reduced';
