/** The hands and feet of the pets that have fur. */
import type { Character } from '../character';
import { oval } from '../paths';
import { dot, fill, line, outlined, place } from '../svg';

export function paws(colour: string, outline: string, pad: string): Pick<Character, 'hand' | 'foot'> {
  const pads =
    fill(oval(0, 2.6, 4.2, 3.4), pad) +
    dot(-4.6, -2.6, 1.8, pad) +
    dot(0, -4.8, 1.9, pad) +
    dot(4.6, -2.6, 1.8, pad);
  return {
    hand: (showsPalm) =>
      showsPalm
        ? place({ scale: 1.1 }, outlined(oval(0, 0, 10.5), colour, outline, 2.8), pads)
        : outlined(oval(0, 0, 7.6, 8), colour, outline, 3) + line('M-2.4 -7v3M2.4 -7v3', outline, 1.5),
    foot: (side, showsSole) =>
      showsSole
        ? outlined(oval(0, 0, 10.5, 12.5), colour, outline, 3) + pads
        : place(
            { scale: [side, 1] },
            outlined('M-9 2C-10 -9 12 -10 13 2Q13 7 7 7H-4Q-9 7 -9 2Z', colour, outline, 3),
            line('M2 6v-3.5M7 6v-3.5', outline, 1.5),
          ),
  };
}
