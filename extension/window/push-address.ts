import type { SecretStorage } from 'vscode';
import { Signal } from '../../pets/base/signal';

export class PushAddress {
  isSet = false;
  readonly changed = new Signal();
  constructor(_secrets: SecretStorage) {}
  dispose(): void {}
}
