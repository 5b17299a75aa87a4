import { providePowerShell } from './provision';

/** Runs before the test files, so that two of them never install at once. Each reports for itself what is missing. */
export function setup() {
  providePowerShell();
}
