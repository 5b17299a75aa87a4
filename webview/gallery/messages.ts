import type { Reaction } from '../../pets/reactions';
import type { Motion, PetArt } from '../appearance';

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
  /** The id that this very pet has among the user's. */
  installedAs?: string;
}

export interface CardDetails {
  type: 'card';
  id: string;
  description: string;
  picture?: string;
  /** It is worth asking again. */
  hasFailed?: boolean;
}

/** Under way unless it has a problem. The percentage is not always known. */
export interface DownloadState {
  percent?: number;
  problem?: string;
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
  | 'isTheDefault'
  | 'assign'
  | 'remove'
  | 'broken'
  | 'install'
  | 'isInstalled'
  | 'cancel'
  | 'retry'
  | 'loading'
  | 'noMatch'
  | 'noInstalledMatch'
  | 'noPictures'
  | 'preview'
  | 'downloading'
  | 'failed',
  string
>;

export interface InstalledPets {
  type: 'pets';
  pets: GalleryPet[];
  text: GalleryText;
  reactions: Record<Reaction, string>;
  props: string;
  motion: Motion;
  select?: string;
}

export type ToGallery =
  | InstalledPets
  | { type: 'catalog'; query: string; cards: CatalogCard[] }
  | { type: 'catalog-problem'; problem: string }
  | CardDetails
  | { type: 'downloads'; states: [id: string, state: DownloadState][] };

export type PetAction = 'make-default' | 'assign' | 'name' | 'export' | 'remove';

export type FromGallery =
  | { type: 'ready' }
  | { type: 'import' }
  | { type: 'hatch' }
  | { type: 'search'; query: string }
  | { type: 'install'; id: string; name: string }
  | { type: PetAction | 'card' | 'cancel'; id: string };
