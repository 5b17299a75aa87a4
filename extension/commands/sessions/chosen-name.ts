import path from 'node:path';
import { cleanName } from '../../../agents/sessions/clean-name';
import type { PastSession } from './launch';

/**
 * A past session's name, unless it is only that of its folder. The hub gives a resumed session its name back, but
 * not one that came from its last terminal, nor after many others have ended.
 */
export function chosenName({
  label,
  project,
  cwd,
}: Pick<PastSession, 'label' | 'project' | 'cwd'>): string | undefined {
  const automatic = [project ?? '', cwd ?? ''].flatMap((folder) => {
    const name = path.basename(folder);
    return [name, `${path.basename(path.dirname(folder))}/${name}`].map(cleanName);
  });
  return [label, label.replace(/ #\d+$/, '')].some((name) => automatic.includes(name)) ? undefined : label;
}
