import type { Fields } from '../../pets/base/json';

/** Of a payload or a log's entry; 0 when it has none. */
export function timeOf({ timestamp }: Fields): number {
  return typeof timestamp === 'number' ? timestamp : Date.parse(String(timestamp)) || 0;
}
