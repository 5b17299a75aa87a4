import type { Reaction } from './reactions';

/** The standard rows, top to bottom. */
export const ANIMATION_NAMES = [
  'idle',
  'running-right',
  'running-left',
  'waving',
  'jumping',
  'failed',
  'waiting',
  'running',
  'review',
] as const;

export type AnimationName = (typeof ANIMATION_NAMES)[number];

export interface Frame {
  /** Counted left to right, then top to bottom. */
  cell: number;
  ms: number;
}

export interface Grid {
  columns: number;
  rows: number;
  cellWidth: number;
  cellHeight: number;
}

export interface Sheet extends Grid {
  /** Only those that the pack declares; the others are the standard rows. */
  animations?: Partial<Record<AnimationName, Frame[]>>;
}

export const STANDARD_SHEET: Sheet = { columns: 8, rows: 11, cellWidth: 192, cellHeight: 208 };

const evenly = (count: number, ms: number, lastMs: number): number[] => [
  ...Array<number>(count - 1).fill(ms),
  lastMs,
];

const TIMINGS: Record<AnimationName, number[]> = {
  idle: [280, 110, 110, 140, 140, 320],
  'running-right': evenly(8, 120, 220),
  'running-left': evenly(8, 120, 220),
  waving: evenly(4, 140, 280),
  jumping: evenly(5, 140, 280),
  failed: evenly(8, 140, 240),
  waiting: evenly(6, 170, 320),
  running: evenly(6, 170, 280),
  review: evenly(6, 190, 400),
};

/** The row for each reaction, and which of its frames stands for it when motion is reduced. */
export const POSES: Record<Reaction, { animation: AnimationName; still: number }> = {
  idle: { animation: 'idle', still: 0 },
  thinking: { animation: 'review', still: 2 },
  working: { animation: 'running', still: 2 },
  editing: { animation: 'running', still: 2 },
  running: { animation: 'running', still: 2 },
  testing: { animation: 'waiting', still: 0 },
  waiting: { animation: 'waiting', still: 2 },
  waving: { animation: 'waving', still: 1 },
  success: { animation: 'jumping', still: 2 },
  error: { animation: 'failed', still: 4 },
  celebrating: { animation: 'jumping', still: 2 },
};

export function framesOf(sheet: Sheet, name: AnimationName): Frame[] {
  const declared = sheet.animations?.[name];
  if (declared?.length) return declared;
  const row = ANIMATION_NAMES.indexOf(name);
  if (row >= sheet.rows) return framesOf(sheet, 'idle');
  return TIMINGS[name]
    .slice(0, sheet.columns)
    .map((ms, column) => ({ cell: row * sheet.columns + column, ms }));
}

export function stillOf(sheet: Sheet, reaction: Reaction): number {
  const { animation, still } = POSES[reaction];
  const frames = framesOf(sheet, animation);
  return (frames[still] ?? frames[0])?.cell ?? 0;
}

/** The cell that looks along an angle, clockwise from straight up. Only v2 sheets have one. */
export function lookCell(sheet: Sheet, degrees: number): number | undefined {
  if (sheet.columns !== 8 || sheet.rows !== 11) return undefined;
  const step = ((Math.round(degrees / 22.5) % 16) + 16) % 16;
  return ANIMATION_NAMES.length * sheet.columns + step;
}
