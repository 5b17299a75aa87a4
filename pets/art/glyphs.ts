/** Miso's face for the status bar, in black and white on a 16 x 16 grid, with features on whole pixels. */
import { box, oval, symmetric } from './paths';
import { dot, fill, line, outlined, place } from './svg';

export const GLYPH_SIZE = 16;
const INK = '#000';
const CUT = '#fff';

const centred = (half: string): string => place({ at: [8, 0] }, fill(symmetric(half), INK));
const CHEEK_AND_CHIN = 'Q6.9 9.2 8.1 10.4C5.4 12.4 2.8 15.8 0 15.8';
const HEAD = centred(`M0 5L1.6 5Q3.4 1.2 7.3 0Q8.2 4 6.3 7.4${CHEEK_AND_CHIN}`);
const HEAD_EARS_DOWN = centred(`M0 4L2.6 4.4Q5.4 2.4 8.1 3Q8 6 6.3 7.4${CHEEK_AND_CHIN}`);

const cut = (path: string, width = 1.2): string => line(path, CUT, width);
const hole = (path: string): string => fill(path, CUT);
/** Something held in front of the face, with a gap around it so that the two do not merge. */
const inFront = (path: string): string => outlined(path, CUT, CUT, 2) + fill(path, INK);
const eyes = (left: number, right: number, y: number): string =>
  hole(box(left, y, 2, 3, 0.9) + box(right, y, 2, 3, 0.9));

const HAPPY_EYES = cut('M3.6 9.8Q5 6.6 6.4 9.8M9.6 9.8Q11 6.6 12.4 9.8', 1.3);
const NOSE = hole('M6.6 12H9.4Q9 13.6 8 13.8Q7 13.6 6.6 12Z');
const GRIN = hole('M5.8 11.4H10.2C10 15.2 6 15.2 5.8 11.4Z');
/** Three quarters of the size, to make room for something beside it. */
const SMALL_HEAD = place({ at: [0, 3], scale: [0.75, 0.8] }, HEAD);

/** In code point order. */
export const GLYPHS = {
  idle: HEAD + eyes(5, 11, 9.5) + NOSE,
  thinking:
    SMALL_HEAD +
    hole(box(5, 10, 2, 2, 0.7) + box(9, 10, 2, 2, 0.7)) +
    inFront(oval(12.2, 3, 3.8, 3)) +
    dot(14, 8, 1.1, INK),
  working:
    HEAD +
    hole(box(5, 7, 2, 2, 0.7) + box(11, 7, 2, 2, 0.7)) +
    hole('M0 9H16V16H0Z') +
    fill('M3 10H13V15H15V16H1V15H3Z', INK) +
    hole(box(8, 13, 2, 2, 0.9)),
  editing: HEAD + eyes(4, 8, 8.5) + inFront('M7 16L7.8 13L13.8 7L16 9.2L10 15.2Z'),
  running: HEAD + cut('M4.4 7.4L7 9.5L4.4 11.6', 1.5) + hole('M8.4 10.5H12V12H8.4Z'),
  testing:
    HEAD +
    hole(oval(4.9, 9, 2.6) + oval(11.1, 9, 2.6)) +
    cut('M0 8.5H16', 1) +
    dot(5, 9, 1.15, INK) +
    dot(11, 9, 1.15, INK) +
    hole(oval(8, 13.4, 1.1, 0.8)),
  waiting: SMALL_HEAD + eyes(4, 8, 10.5) + inFront(`M12.6 0H16L15.6 11H13Z${oval(14.3, 14.2, 1.7)}`),
  waving: HEAD + hole(box(5, 8.5, 2, 3, 0.9)) + cut('M12.2 7.2L9.8 8.6L12.2 9.8') + GRIN,
  success: HEAD + HAPPY_EYES + cut('M6.2 12.2Q8 14 9.8 12.2'),
  error:
    HEAD_EARS_DOWN +
    cut('M3.6 7.6L6.4 10.4M6.4 7.6L3.6 10.4M9.6 7.6L12.4 10.4M12.4 7.6L9.6 10.4', 1.1) +
    cut('M6.8 13.2Q8 12 9.2 13.2', 1),
  celebrating: HEAD + inFront('M8 0L10.2 5H5.8Z') + HAPPY_EYES + GRIN,
  asleep:
    HEAD_EARS_DOWN +
    cut('M3.4 9.6Q4.9 11.2 6.4 9.6M9.6 9.6Q11.1 11.2 12.6 9.6') +
    hole('M9.4 0H16V6.4H9.4Z') +
    line('M11 0.6H15L11 4.5H15', INK, 1.2),
} satisfies Record<string, string>;
