import { parseJson } from '../../pets/json';
import { decodeText } from '../../pets/text-encoding';

/** Parsing costs far more per value than per byte, and real payloads are large only because of long strings. */
const MAX_VALUES = 400_000;
const MAX_DEPTH = 200;
const [QUOTE, BACKSLASH, COMMA] = [0x22, 0x5c, 0x2c];

/** Undefined for garbage, and for JSON whose shape would stall the extension host. */
export function parseHookPayload(body: Buffer): unknown {
  return hasSaneShape(body) ? parseJson(decodeText(body).text) : undefined;
}

function hasSaneShape(body: Buffer): boolean {
  let [depth, values] = [0, 0];
  for (let index = 0; index < body.length; index += 1) {
    const byte = body[index];
    if (byte === QUOTE) index = endOfString(body, index);
    else if (byte === 0x7b || byte === 0x5b) depth += 1;
    else if (byte === 0x7d || byte === 0x5d) depth -= 1;
    else if (byte === COMMA) values += 1;
    if (depth > MAX_DEPTH || values > MAX_VALUES) return false;
  }
  return true;
}

function endOfString(body: Buffer, start: number): number {
  for (let end = body.indexOf(QUOTE, start + 1); end !== -1; end = body.indexOf(QUOTE, end + 1)) {
    let backslashes = 0;
    while (body[end - 1 - backslashes] === BACKSLASH) backslashes += 1;
    if (backslashes % 2 === 0) return end;
  }
  return body.length;
}
