import { existsSync, watch } from 'node:fs';
import path from 'node:path';
import type { Disposable } from './disposable';
import { realPathOf } from './real-path';

export interface FolderWatch extends Disposable {
  isActive: boolean;
}

/** Watching is a convenience: where the system has no watchers to spare, the hub runs without. */
export function watchFolder(folder: string, onChange: (name: string) => void): FolderWatch {
  try {
    const watcher = watch(folder, { persistent: false }, (_, name) => onChange(name ?? ''));
    watcher.on('error', () => onChange(''));
    return { isActive: true, dispose: () => watcher.close() };
  } catch {
    return { isActive: false, dispose: () => undefined };
  }
}

/**
 * Hears when one of the files, or what it links to, is written, replaced, made or deleted. A missing one is watched
 * through the nearest folder above it, so after a change the watch must be made anew.
 */
export function watchFiles(files: string[], onChange: () => void): Disposable {
  const namesByFolder = new Map<string, Set<string>>();
  const add = (file: string): void => {
    const folder = path.dirname(file);
    if (existsSync(folder))
      namesByFolder.set(folder, (namesByFolder.get(folder) ?? new Set()).add(path.basename(file)));
    else if (folder !== file) add(folder);
  };
  for (const file of new Set(files)) {
    add(file);
    add(realPathOf(file));
  }
  const watchers = [...namesByFolder].map(([folder, names]) =>
    // The folder's own name comes when it is deleted or moved.
    watchFolder(folder, (name) => (!name || names.has(name) || name === path.basename(folder)) && onChange()),
  );
  return {
    dispose() {
      for (const watcher of watchers) watcher.dispose();
    },
  };
}
