/** How the art is judged: on the usual themes' backgrounds, at the sizes at which the editor shows it. */
export const BACKGROUNDS = ['#181818', '#f8f8f8', '#000000'];
export const PET_WIDTHS = [64, 96];
