import { TextDecoder } from 'node:util';
import { parseJson } from '../../../pets/base/json';

/** Of a long string, the start names the command and the end holds the exit code. */
const STRING_HEAD = 64 * 1024;
const STRING_TAIL = 2048;
/** Past this much of one top-level field, the rest of its lists and objects is left out. */
const FIELD_BUDGET = 256 * 1024;
const MAX_KEPT = 4 * FIELD_BUDGET;
const MAX_DEPTH = 200;

/** One mark of structure, or the run of numbers and short strings up to the next. */
const OUTSIDE_STRING = /(?:[^"[\]{},]{1,64}|"[^"\\]{0,256}"){1,64}|./sy;
/** A piece never ends inside an escape, so any may be dropped. */
const INSIDE_STRING = /(?:[^"\\]{1,64}|\\u.{4}|\\[^u]){1,64}|"/sy;

/**
 * Abridges a JSON payload as it arrives. Real ones are large only because they carry files and output, and parsing
 * those whole would stall the extension host.
 */
export class PayloadReader {
  private decoder?: TextDecoder;
  /** An escape that the last chunk cut in two. */
  private unread = '';
  private kept = '';
  private depth = 0;
  private fieldStart = 0;
  /** The depth of the list or object whose remaining members are being left out. */
  private skippedDepth?: number;
  private string?: { start: number; older: string; newer: string };
  private isRefused = false;

  push(chunk: Buffer): void {
    this.decoder ??= new TextDecoder({ 255: 'utf-16le', 254: 'utf-16be' }[chunk[0] ?? 0]);
    const text = this.isRefused ? '' : this.unread + this.decoder.decode(chunk, { stream: true });
    let index = 0;
    while (!this.isRefused) {
      const pattern = this.string ? INSIDE_STRING : OUTSIDE_STRING;
      pattern.lastIndex = index;
      if (!pattern.test(text)) break;
      this.take(text.slice(index, pattern.lastIndex));
      index = pattern.lastIndex;
      this.isRefused = this.depth > MAX_DEPTH || this.kept.length > MAX_KEPT;
    }
    this.unread = text.slice(index);
  }

  /** Undefined for garbage, and for JSON of an absurd shape. */
  finish(): unknown {
    return this.isRefused ? undefined : parseJson(this.kept);
  }

  private take(piece: string): void {
    const { string } = this;
    if (!string) this.takeStructure(piece);
    else if (piece === '"') {
      this.keep(string.older + string.newer + piece);
      this.string = undefined;
    } else if (this.kept.length - string.start < STRING_HEAD) this.keep(piece);
    else if (string.newer.length < STRING_TAIL) string.newer += piece;
    else [string.older, string.newer] = [string.newer, piece];
  }

  private takeStructure(piece: string): void {
    const { length } = this.kept;
    if (piece === '"') this.string = { start: length, older: '', newer: '' };
    else if (piece === '{' || piece === '[') this.depth += 1;
    else if (piece === '}' || piece === ']') {
      if (this.depth === this.skippedDepth) this.skippedDepth = undefined;
      this.depth -= 1;
    } else if (piece === ',' && this.depth === 1) this.fieldStart = length;
    else if (piece === ',' && length - this.fieldStart > FIELD_BUDGET) this.skippedDepth ??= this.depth;
    this.keep(piece);
  }

  private keep(piece: string): void {
    if (this.skippedDepth === undefined) this.kept += piece;
  }
}
