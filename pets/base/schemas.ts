import * as z from 'zod/mini';

/** Schemas for data from a newer release or another program: what does not fit spoils only itself. */

export function orAbsent<T>(schema: z.ZodMiniType<T>): z.ZodMiniCatch<z.ZodMiniOptional<z.ZodMiniType<T>>> {
  return z.catch(z.optional(schema), undefined);
}

export function listOf<T>(item: z.ZodMiniType<T>): z.ZodMiniType<T[]> {
  return z.pipe(
    z.array(z.unknown()),
    z.transform((items) => items.flatMap((value): T | [] => item.safeParse(value).data ?? [])),
  );
}

export function recordOf<T>(item: z.ZodMiniType<T>): z.ZodMiniType<Record<string, T>> {
  return z.pipe(
    z.record(z.string(), z.unknown()),
    z.transform((record) =>
      Object.fromEntries(
        Object.entries(record).flatMap(([key, value]) => {
          const { data } = item.safeParse(value);
          return data === undefined ? [] : [[key, data] as const];
        }),
      ),
    ),
  );
}
