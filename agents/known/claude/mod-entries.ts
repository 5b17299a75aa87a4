import path from 'node:path';
import { t } from '../../../pets/base/l10n';
import { fileAndLine } from '../../../pets/base/plain-text';
import { compareVersions } from '../../../pets/base/version';
import { pluginFile, SIGNATURE } from '../../setup/common-entries';
import type { FileEntry, JsonObject, Part, SetupContext } from '../../setup/entries';
import { decidingSetting } from '../../setup/switches';
import { configFolder, PLAN_KEYS, policyFiles, policyFolder, settingsFiles, stateFile } from './files';

/** Mods came with 2.1.287, but there a call's start does not name its subagent, and the editor's panel loads none. */
export const MOD_SINCE = '2.1.299';

const MANIFEST = path.join('.claude-plugin', 'plugin.json');

/** Under one name, Claude would list the project's copy as a plugin that failed to load. */
const nameOf = ({ project }: SetupContext): string => `openpets-editor${project ? '-project' : ''}`;

function fileOf(context: SetupContext, name: string): string {
  const { machine, project } = context;
  return path.join(
    project ? path.join(project, '.claude') : configFolder(machine),
    'skills',
    nameOf(context),
    name,
  );
}

function isThere(context: SetupContext): boolean {
  return String(context.readSetting(fileOf(context, MANIFEST), 'description').value).includes(SIGNATURE);
}

/** With any policy, and on a Team or Enterprise plan, Claude loads a guard that keeps the ends of tool calls from mods. */
function isManaged(context: SetupContext): boolean {
  const { machine, exists, readConfig, readSetting } = context;
  return (
    policyFiles(context).some((file) => Object.keys(readConfig(file) ?? {}).length > 0) ||
    exists(path.join(policyFolder(machine), 'managed-mcp.json')) ||
    /team|enterprise/.test(String(readSetting(stateFile(machine), ...PLAN_KEYS).value))
  );
}

function unsuited(context: SetupContext): string | undefined {
  const { machine, project, version, readSetting } = context;
  // Whoever added it knew the version.
  if (version ? compareVersions(version, MOD_SINCE) < 0 : !isThere(context))
    return t(
      'It needs Claude Code {0} or later, and this is {1}.',
      MOD_SINCE,
      version ?? t('of an unknown version'),
    );
  if (isManaged(context))
    return t("Under an organisation's plan or policy, Claude Code keeps tool events from mods.");
  const id = `${nameOf(context)}@skills-dir`;
  const enabled = decidingSetting(readSetting, settingsFiles(machine, project), 'enabledPlugins', id);
  return enabled?.value === false ? t('It is switched off in {0}.', fileAndLine(enabled)) : undefined;
}

export function usesMod(context: SetupContext): boolean {
  return isThere(context) && unsuited(context) === undefined;
}

/** In this order, Claude never finds a manifest beside a list that names a missing module, as they come or as they go. */
function entries(context: SetupContext): FileEntry[] {
  const json = (name: string, fields: JsonObject): FileEntry => ({
    kind: 'file',
    target: { file: fileOf(context, name) },
    content: `${JSON.stringify(fields)}\n`,
    signature: SIGNATURE,
  });
  const description = `Tells your OpenPets pet what kind of tool is running. It only observes. ${SIGNATURE}.`;
  const unwanted = unsuited(context) !== undefined;
  // Beside our manifest, a file is ours whatever has become of it.
  const signature = isThere(context) ? '' : SIGNATURE;
  return [
    json(MANIFEST, {
      name: nameOf(context),
      version: '1.0.0',
      description,
      author: { name: 'OpenPets for VS Code' },
    }),
    pluginFile(context, fileOf(context, path.join('hooks', 'register.js')), 'plugin-claude.js'),
    json(path.join('hooks', 'hooks.json'), { description: SIGNATURE, modules: ['./register.js'] }),
  ].map((entry) => ({ ...entry, target: { ...entry.target, isInOurFolder: true }, signature, unwanted }));
}

export const modPart: Part = { id: 'mod', shapes: 'hooks', unsuited, entries };
