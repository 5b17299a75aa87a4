import type { Character } from '../character';
import { BOLT } from './bolt';
import { MISO } from './miso';
import { PUDDLE } from './puddle';

export const CHARACTERS: readonly Character[] = [MISO, PUDDLE, BOLT];
