// These commands are a bundle of their own, so that `openpets say` never pays for loading them.
export { configure } from './configure';
export { doctor } from './doctor';
export { installInEditor } from './editor';
export { chooseDefault, installPet, showPets, uninstallPet, validatePack } from './pets';
