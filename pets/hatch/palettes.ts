/** The colour that each of a recipe's colour words stands for. */

/** For the coat and for its markings. Black and white stop short of both, to leave room for line and shade. */
export const FUR_COLOURS = {
  black: '#494659',
  white: '#fbf7f2',
  cream: '#f8e0b8',
  golden: '#f0b95a',
  ginger: '#fb9638',
  red: '#d2652f',
  tan: '#d9a36c',
  brown: '#a8744a',
  chocolate: '#74493a',
  silver: '#cfd0d8',
  grey: '#9a979f',
  'blue-grey': '#8494b2',
  pink: '#ffb9cf',
  lavender: '#c3aef2',
  mint: '#9fe3c4',
  sky: '#9bd0f7',
} as const;

export const EYE_COLOURS = {
  brown: '#b8682c',
  amber: '#ffa928',
  yellow: '#f7d83e',
  green: '#68cf5c',
  blue: '#52b4ff',
  violet: '#b184f5',
} as const;

export const ACCESSORY_COLOURS = {
  red: '#ec4b4f',
  orange: '#ff9636',
  yellow: '#ffd345',
  green: '#56bd5e',
  teal: '#2cb8a3',
  blue: '#488cf0',
  purple: '#9a6be0',
  pink: '#ff85b5',
  white: '#fbf9ff',
  black: '#45425a',
} as const;

export type FurColour = keyof typeof FUR_COLOURS;
export type EyeColour = keyof typeof EYE_COLOURS;
export type AccessoryColour = keyof typeof ACCESSORY_COLOURS;
