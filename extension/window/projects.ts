import { realpathSync } from 'node:fs';
import { workspace } from 'vscode';
import { canBeProject } from '../../agents/setup/scope';
import { thisMachine } from '../../pets/base/machine';

/** Agents know a project by its real path. */
export function projectFolders(): string[] {
  return (workspace.workspaceFolders ?? []).flatMap(({ uri }) => {
    try {
      return uri.scheme === 'file' ? [realpathSync.native(uri.fsPath)] : [];
    } catch {
      return []; // The folder was deleted while it was open.
    }
  });
}

/** A workspace that is not trusted could hold links and configs of anyone's making, so it is not even read. */
export function trustedProjects(): string[] {
  return workspace.isTrusted ? projectFolders().filter((folder) => canBeProject(thisMachine(), folder)) : [];
}
