import { errorCode, PetError } from '../base/errors';
import { type Fields, fieldsOf, textOf } from '../base/json';
import { t } from '../base/l10n';
import type { Machine } from '../base/machine';
import { plainText } from '../base/plain-text';
import { isPetId } from '../pet';
import { catalogError, downloadJson } from './download';

const V3_INDEX = 'https://openpets.dev/pets/catalog.v3.json';
const V2_INDEX = 'https://openpets.dev/pets/catalog.v2.json';
const MAX_PAGES = 200;
const MAX_PETS = 10_000;

export interface Listing {
  id: string;
  displayName: string;
  searchText: string;
  /** Chosen by the catalog's keepers. */
  curated: boolean;
  page: number;
}

export interface CatalogPet {
  id: string;
  displayName: string;
  description: string;
  picture?: string;
  zip: string;
}

interface Index {
  listings: Listing[];
  page(number: number): Promise<CatalogPet[]>;
  /** Why only the old list could be had, which lacks the newer pets. */
  failure?: unknown;
}

function listIn(document: unknown, key: string): unknown[] {
  const list = fieldsOf(document)[key];
  if (!Array.isArray(list))
    throw catalogError(
      t('The catalog is not in a format that this version knows. Try again later, or update OpenPets.'),
    );
  return list;
}

/** One bad entry does not spoil the page. */
function petsIn(document: unknown): (Fields & { id: string })[] {
  return listIn(document, 'pets')
    .map(fieldsOf)
    .flatMap((pet) => (isPetId(pet.id) ? [{ ...pet, id: pet.id }] : []));
}

function catalogPet(pet: Fields & { id: string }): CatalogPet {
  return {
    id: pet.id,
    displayName: plainText(pet.displayName, 120) || pet.id,
    description: plainText(pet.description, 500),
    picture: textOf(pet.thumbnail) ?? textOf(pet.preview),
    zip: textOf(pet.zip) ?? '',
  };
}

function listing(pet: Fields & { id: string }): Listing {
  const { id, displayName, description } = catalogPet(pet);
  const searchText = `${id} ${displayName} ${description} ${plainText(pet.searchText, 400)}`.toLowerCase();
  return {
    id,
    displayName,
    searchText,
    curated: pet.featured === true || pet.original === true,
    page: Number(pet.catalogPage) || 0,
  };
}

/** The public catalog. Nothing is fetched before the first question. */
export class Catalog {
  private index: Promise<Index> | undefined;

  constructor(
    private readonly machine: Machine,
    private readonly signal?: AbortSignal,
  ) {}

  async search(query: string): Promise<Listing[]> {
    const words = query.toLowerCase().split(/\s+/);
    const found = (await this.load()).listings.filter(({ searchText }) =>
      words.every((word) => searchText.includes(word)),
    );
    return found.sort((a, b) => Number(b.curated) - Number(a.curated));
  }

  async find(id: string): Promise<CatalogPet> {
    const index = await this.load();
    const listed = index.listings.find((pet) => pet.id === id);
    const pet = listed && (await index.page(listed.page)).find((candidate) => candidate.id === id);
    if (!pet && errorCode(index.failure) === 'offline') throw index.failure;
    if (!pet)
      throw new PetError(
        'not_in_catalog',
        t('The catalog has no pet "{0}". Browse it in the gallery, or give the path of a folder or zip.', id),
      );
    return pet;
  }

  private load(): Promise<Index> {
    this.index ??= this.loadV3()
      .catch((error: unknown) =>
        errorCode(error) === 'cancelled' ? Promise.reject(error) : this.loadV2(error),
      )
      .catch((error: unknown) => {
        this.index = undefined;
        throw error;
      });
    return this.index;
  }

  private async loadV3(): Promise<Index> {
    const get = (address: unknown): Promise<unknown> =>
      downloadJson(this.machine, 'page', String(address), this.signal);
    const index = await downloadJson(this.machine, 'index', V3_INDEX, this.signal);
    const addresses = listIn(index, 'pages');
    const listings: Listing[] = [];
    for (const address of listIn(await get(fieldsOf(index).search), 'pages').slice(0, MAX_PAGES)) {
      if (listings.length < MAX_PETS) listings.push(...petsIn(await get(address)).map(listing));
    }
    const pages = new Map<number, Promise<CatalogPet[]>>();
    const page = (number: number): Promise<CatalogPet[]> => {
      const pets =
        pages.get(number) ?? get(addresses[number]).then((document) => petsIn(document).map(catalogPet));
      pages.set(number, pets);
      pets.catch(() => pages.delete(number));
      return pets;
    };
    return { listings, page };
  }

  private async loadV2(failure: unknown): Promise<Index> {
    const pets = petsIn(await downloadJson(this.machine, 'index', V2_INDEX, this.signal));
    return { listings: pets.map(listing), page: async () => pets.map(catalogPet), failure };
  }
}
