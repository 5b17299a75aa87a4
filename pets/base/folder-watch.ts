import { watch } from 'node:fs';
import type { Disposable } from './disposable';

/** Watching is a convenience: where the system has no watchers to spare, the hub runs without. */
export function watchFolder(folder: string, onChange: (name: string) => void): Disposable {
  try {
    const watcher = watch(folder, { persistent: false }, (_, name) => onChange(name ?? ''));
    watcher.on('error', () => onChange(''));
    return { dispose: () => watcher.close() };
  } catch {
    return { dispose: () => undefined };
  }
}
