import type { Machine } from '../../pets/base/machine';
import { readSmallFile } from '../../pets/base/small-file';
import { decodeText } from '../../pets/base/text-encoding';
import { AGENTS } from '../registry';
import { contextOf } from './context';
import type { Entry } from './entries';

const MAX_BYTES = 1024 * 1024;

function isThere(entry: Entry): boolean {
  const bytes = readSmallFile(entry.target.file, MAX_BYTES);
  const marks = entry.kind === 'items' ? entry.items.map((item) => JSON.stringify(item)) : [];
  const text = bytes ? decodeText(bytes) : '';
  return 'signature' in entry ? text.includes(entry.signature) : marks.every((mark) => text.includes(mark));
}

/** Whether the agent behind an MCP client reads our guidance from its instructions, globally or in this folder. */
export function hasGuidanceFile(machine: Machine, client: string, folder: string | undefined): boolean {
  const agent = AGENTS.find(({ mcpClient }) => mcpClient?.test(client));
  const part = agent?.setup.parts.find(({ id }) => id === 'instructions' || id === 'rules');
  if (!agent || !part) return false;
  return [undefined, ...(folder ? [folder] : [])].some((project) => {
    const context = contextOf({ machine, bundles: '' }, { agent, project });
    const entries = part.entries(context).filter(({ unwanted }) => !unwanted);
    // A rule in a file of its own is only read when the model asks for it.
    if (part.id === 'rules' && entries.some(({ kind }) => kind === 'file')) return false;
    return entries.length > 0 && entries.every(isThere);
  });
}
