export const WRITTEN_BY = 'Written by OpenPets for VS Code and Cursor, which replaces it at each update.';

export const NO_RUNTIME =
  'openpets: no JavaScript runtime was found. Open the editor once, or put node on PATH.';
