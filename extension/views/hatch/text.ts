import { t } from '../../../pets/base/l10n';
import { CHOICES, FIELDS } from '../../../pets/hatch/recipe';
import { nameProblem } from '../../../pets/store/names';
import type { HatchText } from '../../../webview/hatch/messages';
import { reactionWords } from '../wording';

/** "markingColour" reads "Marking colour", and "bow-tie" "Bow tie". */
function spelledOut(word: string): string {
  const words = word.replace(/-|(?=[A-Z])/g, ' ').toLowerCase();
  return words.charAt(0).toUpperCase() + words.slice(1);
}

export function hatchText(): HatchText {
  const words = FIELDS.flatMap((field) => [field, ...CHOICES[field]]);
  return {
    intro: t('Make one that looks like yours, or shuffle until one looks back at you.'),
    name: t('Name'),
    nameRule: nameProblem('') ?? '',
    shuffle: t('Shuffle'),
    hatch: t('Hatch'),
    pose: t('Preview a reaction'),
    makeDefault: t('Set as default'),
    export: t('Export…'),
    words: Object.fromEntries(words.map((word) => [word, t(spelledOut(word))])),
    reactions: reactionWords(),
  };
}
