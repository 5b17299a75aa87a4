// Setup previews without a lock, so another run may make or remove a file between two looks at it.
import { expect, it, vi } from 'vitest';
import { findConfigFile, readConfigFile } from '../../../agents/setup/config-file';
import { readReceipts, receiptsFile } from '../../../agents/setup/receipts';
import { scratch } from '../../support/testing';

vi.mock('node:fs', { spy: true });
const spied = await import('node:fs');
const real = await vi.importActual('node:fs');

function justBefore(call, action) {
  vi.mocked(spied[call]).mockImplementationOnce((...args) => {
    action();
    return real[call](...args);
  });
}

it('does not take a store that has just been made for a broken link', () => {
  const home = scratch();
  const stored = { version: 1, memos: {}, createdFolders: [], projects: [] };
  justBefore('lstatSync', () => home.write(receiptsFile(home.machine), stored));
  expect(readReceipts(home.machine).damage).toBeUndefined();
  expect(real.existsSync(receiptsFile(home.machine))).toBe(true);
});

it.each(['realpathSync', 'statSync', 'accessSync', 'readFileSync'])(
  'takes a config that is removed with its folder just before %s as absent',
  (call) => {
    const home = scratch();
    const file = home.write('.claude/settings.json', {});
    justBefore(call, () => real.rmSync(home.path('.claude'), { recursive: true }));
    const found = findConfigFile({ file });
    expect([found.refusal, readConfigFile(found)]).toEqual([undefined, undefined]);
  },
);
