import type { Memento, SecretStorage } from 'vscode';
import type { Disposable } from '../../pets/base/disposable';
import { PetError } from '../../pets/base/errors';
import { fieldsOf } from '../../pets/base/json';
import { t } from '../../pets/base/l10n';
import { Signal } from '../../pets/base/signal';
import type { PushTarget, StoredTarget } from './push-target';

const SECRET = 'pushAddress';
const LAST_CHANGE = 'pushAddressChange';

function keyringError(): PetError {
  return new PetError(
    'keyring',
    t(
      "The editor's secret storage, which keeps the push address, cannot be used. Unlock your system's keyring, then try again.",
    ),
  );
}

/**
 * The user's push address, in the editor's secret storage. A browser tab reads that storage only when it loads, and hears
 * of no change. So the time of the last change is kept in the state that tabs do share, and an older address is not used.
 */
export class PushAddress implements Disposable {
  readonly changed = new Signal();
  private stored: StoredTarget | 'unreadable' | 'locked' | undefined;
  /** The storage should have what was set by then. What came later, another tab may have. */
  private changeAtStart: number | undefined;
  private readonly listener: Disposable;
  private readonly start = setImmediate(() => void this.load());

  constructor(
    private readonly secrets: SecretStorage,
    private readonly shared: Memento,
  ) {
    this.listener = secrets.onDidChange(({ key }) => key === SECRET && this.load());
  }

  /** One that is locked away or lost counts, so that its push fails in plain sight. */
  get isSet(): boolean {
    const { at, isSet } = this.lastChange;
    return this.usable !== undefined || (isSet && at === this.changeAtStart);
  }

  /** Asks the editor only if it must: a remote window still pushes while the user's laptop sleeps. */
  async read(): Promise<PushTarget | undefined> {
    if (!this.usable) await this.load();
    if (this.stored === 'locked') throw keyringError();
    if (this.stored === 'unreadable')
      throw new PetError(
        'push_address',
        t(
          'The push address is damaged, or from a newer OpenPets. Update OpenPets, or set the address again.',
        ),
      );
    if (!this.usable && this.lastChange.isSet)
      throw new PetError(
        'push_address',
        t(
          'This window does not have the push address that was set last. Reload the window, or set the address again.',
        ),
      );
    return this.usable;
  }

  /** Undefined removes it. */
  async write(target: PushTarget | undefined): Promise<void> {
    const { toSecret } = await import('./push-target');
    const at = Math.max(Date.now(), this.lastChange.at + 1);
    try {
      await (target
        ? this.secrets.store(SECRET, toSecret({ ...target, setAt: at }))
        : this.secrets.delete(SECRET));
    } catch {
      throw keyringError();
    }
    await this.shared.update(LAST_CHANGE, { at, isSet: target !== undefined });
    await this.load();
  }

  dispose(): void {
    clearImmediate(this.start);
    this.listener.dispose();
  }

  private get usable(): PushTarget | undefined {
    const { stored } = this;
    return typeof stored === 'object' && stored.setAt >= this.lastChange.at ? stored : undefined;
  }

  private get lastChange(): { at: number; isSet: boolean } {
    const { at, isSet } = fieldsOf(this.shared.get(LAST_CHANGE));
    return { at: typeof at === 'number' ? at : 0, isSet: isSet === true };
  }

  private async load(): Promise<void> {
    const { fromSecret } = await import('./push-target');
    try {
      const secret = await this.secrets.get(SECRET);
      this.stored = secret === undefined ? undefined : (fromSecret(secret) ?? 'unreadable');
    } catch {
      this.stored = 'locked';
    }
    this.changeAtStart ??= this.lastChange.at;
    this.changed.fire();
  }
}
