import * as z from 'zod/mini';

/** What a row shows of a turn's changes. It names no file, so it may travel with the view. */
export const reviewSummarySchema = z.object({
  /** The id of the turn. */
  turn: z.string(),
  files: z.number(),
  added: z.number(),
  removed: z.number(),
  /** Someone else may have made some of the changes, or some may be missing. */
  isInDoubt: z.optional(z.boolean()),
  /** Why there is no diff, in plain words. The counts mean nothing then. */
  problem: z.optional(z.string()),
});

export type ReviewSummary = z.infer<typeof reviewSummarySchema>;
