import { version } from '../../package.json';

export const VERSION: string = version;

/** Orders dotted version numbers: negative when `a` is older. Anything after the third number is ignored. */
export function compareVersions(a: string, b: string): number {
  const numbers = (text: string): number[] =>
    text.split('.', 3).map((part) => Number.parseInt(part, 10) || 0);
  const [left, right] = [numbers(a), numbers(b)];
  return [0, 1, 2].map((index) => (left[index] ?? 0) - (right[index] ?? 0)).find((gap) => gap !== 0) ?? 0;
}
