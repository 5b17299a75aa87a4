import { GUIDANCE } from '../../pets/speech/guidance';
import { customHome, type HomeVariable, mcpCommand } from '../launcher/commands';
import type {
  BlockEntry,
  FileEntry,
  FileSpec,
  ItemsEntry,
  JsonObject,
  Markers,
  ServerEntry,
  SetupContext,
} from './entries';

export const SERVER_NAME = 'openpets';
export const TOOL_NAMES = ['openpets_status', 'openpets_react', 'openpets_say'];

export const SIGNATURE = 'Managed by openpets-editor';
const INSTRUCTIONS = `<!-- ${SIGNATURE}. Keep your own notes outside these markers. -->\n## OpenPets\n\n${GUIDANCE}`;

export function markersNamed(name: string): Markers {
  return { start: `<!-- ${name}:START -->`, end: `<!-- ${name}:END -->` };
}

export function instructionsBlock(file: string): BlockEntry {
  return {
    kind: 'block',
    target: { file },
    markers: markersNamed('OPENPETS'),
    body: INSTRUCTIONS,
    signature: SIGNATURE,
  };
}

/** For rule files that must open with front matter. */
export function ruleFile(file: string, frontMatter: string, markers = markersNamed('OPENPETS')): FileEntry {
  const content = `---\n${frontMatter}\n---\n${markers.start}\n${INSTRUCTIONS}\n${markers.end}\n`;
  return { kind: 'file', target: { file, maxBytes: 64 * 1024 }, content, signature: SIGNATURE, markers };
}

interface ServerOptions {
  root?: string[];
  home?: HomeVariable;
  extra?: JsonObject;
}

/** The `command` and `args` shape that most agents share. */
export function mcpServer(
  context: SetupContext,
  target: FileSpec,
  { root = ['mcpServers'], home, extra }: ServerOptions = {},
): ServerEntry {
  return {
    kind: 'server',
    target,
    path: [...root, SERVER_NAME],
    value: { ...extra, ...mcpCommand(context, home) },
  };
}

/** Our three tools by name, in a list of tools that need no approval. */
export function allowedTools(target: FileSpec, path: string[], prefix: string): ItemsEntry {
  const items = TOOL_NAMES.map((tool) => prefix + tool);
  return { kind: 'items', target, path, items, couldBeTheirs: true };
}

/** A plugin is one file that needs nothing else, with its settings written at the top. */
export function pluginFile(context: SetupContext, file: string, bundle: string): FileEntry {
  const { pet, project } = context;
  const settings = { pet, home: customHome(context.machine), projectLocal: project !== undefined };
  const settingsLine = 'const OPENPETS_SETTINGS = ';
  const content = [
    // Release 0.1.0 reads the pet from this comment.
    `// ${SIGNATURE}: "openpets configure${pet ? ` --pet ${pet}` : ''}" rewrites this file.`,
    '// It only observes, and keeps no prompt, command, code or output.',
    `${settingsLine}${JSON.stringify(settings)};`,
    context.readBundle(bundle),
  ].join('\n');
  return { kind: 'file', target: { file }, content, signature: SIGNATURE, settingsLine };
}

/** Most agents nest each hook in a group, whose matcher narrows it to some tools. */
export function hookGroups(events: string[], hook: JsonObject, matcher?: string): Record<string, JsonObject> {
  const group = { ...(matcher && { matcher }), hooks: [{ type: 'command', ...hook }] };
  return Object.fromEntries(events.map((event) => [event, group]));
}
