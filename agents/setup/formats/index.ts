import type { Entry } from '../entries';
import { blockFormat } from './block';
import type { Format } from './format';
import { hooksFormat } from './hooks';
import { itemsFormat } from './items';
import { serverFormat } from './server';
import { tableFormat } from './table';
import { tableListFormat } from './table-list';
import { wholeFileFormat } from './whole-file';

const FORMATS: { [Kind in Entry['kind']]: Format<Extract<Entry, { kind: Kind }>> } = {
  server: serverFormat,
  table: tableFormat,
  'table-list': tableListFormat,
  hooks: hooksFormat,
  items: itemsFormat,
  block: blockFormat,
  file: wholeFileFormat,
};

export function formatOf(entry: Entry): Format<Entry> {
  return FORMATS[entry.kind];
}
