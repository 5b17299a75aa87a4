import path from 'node:path';

export const ROOT = path.resolve(__dirname, '..', '..');
/** Editors and agents that are installed for trials and tests. */
export const CACHE = path.join(ROOT, '.cache');
