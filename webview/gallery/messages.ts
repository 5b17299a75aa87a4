import type { Reaction } from '../../pets/reactions';
import type { Motion, PetArt } from '../messages';

/** Everything that crosses between the extension and the gallery. All strings in here are shown as text. */

export interface GalleryPet {
  art: PetArt;
  description: string;
  /** Where it comes from, and what it is chosen for. */
  notes: string[];
  problem?: string;
  isDefault: boolean;
  removable: boolean;
}

export interface CatalogCard {
  id: string;
  name: string;
}

export type GalleryText = Record<
  | 'installed'
  | 'browse'
  | 'search'
  | 'import'
  | 'hatch'
  | 'name'
  | 'export'
  | 'makeDefault'
  | 'isDefault'
  | 'assign'
  | 'remove'
  | 'broken'
  | 'install'
  | 'isInstalled'
  | 'cancel'
  | 'retry'
  | 'loading'
  | 'noMatch'
  | 'preview'
  | 'downloading',
  string
>;

export type ToGallery =
  | {
      type: 'pets';
      pets: GalleryPet[];
      text: GalleryText;
      reactions: Record<Reaction, string>;
      props: string;
      motion: Motion;
      select?: string;
    }
  | { type: 'catalog'; query: string; cards: CatalogCard[] }
  | { type: 'catalog-problem'; problem: string }
  | { type: 'card'; id: string; description: string; picture?: string }
  | { type: 'progress'; id: string; fraction?: number }
  | { type: 'settled'; id: string; problem?: string };

export type FromGallery =
  | { type: 'ready' }
  | { type: 'import' | 'hatch' }
  | { type: 'search'; query: string }
  | {
      type: 'make-default' | 'assign' | 'name' | 'export' | 'remove' | 'card' | 'install' | 'cancel';
      id: string;
    };
