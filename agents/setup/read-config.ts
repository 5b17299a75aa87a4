import { type Fields, fieldsOf } from '../../pets/base/json';
import { readSavedText } from '../../pets/base/text-encoding';
import { readConfigFile } from './config-file';
import { parseDocument, plainValue } from './formats/json-document';
import { parseToml } from './formats/table';

/** A JSON or TOML config, to look at. Undefined when it is absent or broken: a plan that needs the file reports why. */
export function readConfig(file: string): Fields | undefined {
  try {
    const { text } = readSavedText(readConfigFile({ file }).bytes ?? Buffer.alloc(0));
    if (file.endsWith('.toml')) return parseToml(text);
    const root = parseDocument(text, { jsonc: true });
    return root && fieldsOf(plainValue(root));
  } catch {
    return undefined;
  }
}
