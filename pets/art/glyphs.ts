/** Miso's face for the status bar, in black and white on a 16 x 16 grid, with features on whole pixels. */
import { box, oval, symmetric } from './paths';
import { dot, fill, line, outlined, place } from './svg';

export const GLYPH_SIZE = 16;
const INK = '#000';
const CUT = '#fff';

const JAW = 'L8 10.6C6 12.6 3.6 15.6 0 15.6';
const centred = (half: string): string => place({ at: [8, 0] }, fill(symmetric(half), INK));
const HEAD = centred(`M0 4L2 4Q3.8 1.4 6.6 0.2Q7.6 3.6 6.7 7Q7 9 8 10${JAW}`);
const HEAD_EARS_DOWN = centred(`M0 4.4L2.6 4.6Q5.4 3.4 8 4.4Q7.8 6.6 6.6 8Q7 9.4 8 10${JAW}`);

const cut = (path: string, width = 1.2): string => line(path, CUT, width);
const hole = (path: string): string => fill(path, CUT);
/** Something held in front of the face, with a gap around it so that the two do not merge. */
const inFront = (path: string): string => outlined(path, CUT, CUT, 2) + fill(path, INK);

const EYES = hole(box(5, 8.5, 2, 3, 0.9) + box(11, 8.5, 2, 3, 0.9));
const HAPPY_EYES = cut('M3.4 9.2L5 7.4L6.6 9.2M9.4 9.2L11 7.4L12.6 9.2', 1.3);
const NOSE = hole('M6.6 11.4H9.4Q9 13 8 13.2Q7 13 6.6 11.4Z');
const GRIN = hole('M5.4 11H10.6C10.4 15 5.6 15 5.4 11Z');

/** In code point order. */
export const GLYPHS = {
  idle: HEAD + EYES + NOSE,
  thinking:
    HEAD +
    hole(box(6, 7, 2, 2, 0.8) + box(12, 7, 2, 2, 0.8)) +
    [5, 8, 11].map((x) => hole(box(x, 12, 2, 2, 0.9))).join(''),
  working:
    HEAD +
    hole('M3 7L7 8.4Q7 10.4 5 10.4Q3 10.4 3 7ZM13 7L9 8.4Q9 10.4 11 10.4Q13 10.4 13 7Z') +
    cut('M6.5 12.5H9.5', 1),
  editing:
    HEAD +
    hole(box(4, 8.5, 2, 3, 0.9) + box(9, 7.5, 2, 3, 0.9)) +
    inFront('M7 16L7.8 13L13.8 7L16 9.2L10 15.2Z'),
  running: HEAD + cut('M4 7L7 9.5L4 12', 1.5) + hole('M8.4 11H12.4V12.6H8.4Z'),
  testing:
    HEAD +
    hole(oval(4.8, 9, 2.8) + oval(11.2, 9, 2.8)) +
    cut('M0 8.5H16', 1) +
    dot(5, 9, 1.15, INK) +
    dot(11, 9, 1.15, INK),
  waiting: HEAD + hole('M7 5H9V11H7ZM7 12H9V14H7Z') + hole(box(4, 9, 2, 2, 0.8) + box(12, 9, 2, 2, 0.8)),
  waving:
    HEAD +
    hole(box(5, 8.5, 2, 3, 0.9)) +
    cut('M9.4 8.5H12.4', 1.2) +
    cut('M4.8 11.8Q6.6 13.6 8.4 11.8') +
    inFront(oval(13.4, 13.2, 2.6, 2.8)),
  success: HEAD + HAPPY_EYES + cut('M5.8 11.8Q8 14 10.2 11.8'),
  error:
    HEAD_EARS_DOWN +
    cut('M3.6 7.6L6.4 10.4M6.4 7.6L3.6 10.4M9.6 7.6L12.4 10.4M12.4 7.6L9.6 10.4', 1.1) +
    cut('M6.6 13.2Q8 12 9.4 13.2', 1),
  celebrating: HEAD + inFront('M8 0L10.2 5H5.8Z') + HAPPY_EYES + GRIN,
  asleep:
    HEAD_EARS_DOWN +
    cut('M3.2 9.8Q4.8 11.4 6.4 9.8M9.6 9.8Q11.2 11.4 12.8 9.8') +
    hole('M9.4 0H16V6.4H9.4Z') +
    line('M11 0.6H15L11 4.5H15', INK, 1.2),
} satisfies Record<string, string>;
