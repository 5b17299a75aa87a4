import { parseJson } from './json';
import { readSmallFile } from './small-file';
import { decodeText } from './text-encoding';

/** Undefined when the file is absent, special, too large or not JSON. */
export function readJsonFile(file: string, maxBytes: number): unknown {
  const bytes = readSmallFile(file, maxBytes);
  return bytes && parseJson(decodeText(bytes));
}
