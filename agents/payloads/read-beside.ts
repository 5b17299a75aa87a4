/** Gives the text of a file, or the end of a long one, by its path from an event's `statusPath`. */
export type ReadBeside = (file: string) => string | undefined;
