const AT_ONCE = 16;

/** Works through a long list a few at a time, so that the hub's other work on the disk gets its turn. */
export async function mapInBatches<From, To>(
  items: From[],
  work: (item: From) => Promise<To>,
): Promise<To[]> {
  const results: To[] = [];
  for (let start = 0; start < items.length; start += AT_ONCE)
    results.push(...(await Promise.all(items.slice(start, start + AT_ONCE).map(work))));
  return results;
}
