/** One record of `git ls-files -v --stage`, or of `git ls-tree`. */
export interface Tracked {
  /** H for an ordinary file, C again for one that differs, S outside a sparse checkout. Empty from `ls-tree`. */
  tag: string;
  mode: string;
  id: string;
  name: string;
}

export function parseTracked(record: string): Tracked {
  const tab = record.indexOf('\t');
  const [first = '', second = '', third = ''] = record.slice(0, tab).split(' ');
  const name = record.slice(tab + 1);
  return first.length === 1
    ? { tag: first, mode: second, id: third, name }
    : { tag: '', mode: first, id: third, name };
}

export function isOutsideCheckout({ tag }: Tracked): boolean {
  return tag.toUpperCase() === 'S';
}
