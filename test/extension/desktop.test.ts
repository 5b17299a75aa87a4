import { existsSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { floatActiveTab } from '../../extension/commands/pets/float-steps';
import { notificationPrograms, runFirst } from '../../extension/views/alerts/programs';
import { IS_WINDOWS } from '../support/scratch';
import { scratch } from '../support/testing';

describe('floating the pet', () => {
  const [MOVE, COMPACT, ON_TOP] = [
    'moveEditorToNewWindow',
    'enableCompactAuxiliaryWindow',
    'enableWindowAlwaysOnTop',
  ].map((name) => `workbench.action.${name}`);

  /** Gives the commands that came while the new window had the focus, and those that came after the user left it. */
  async function float({ focusAt, leftAt = Number.POSITIVE_INFINITY, available = [MOVE, COMPACT, ON_TOP] }) {
    const [reached, astray] = [new Set(), new Set()];
    let now = 0;
    const isOnTop = await floatActiveTab({
      available,
      run: async (command) => now >= focusAt && (now < leftAt ? reached : astray).add(command),
      sleep: async (ms) => {
        now += ms;
      },
      isTabActive: () => now < leftAt,
    });
    return { isOnTop, reached: [...reached], astray: [...astray] };
  }

  it.each([200, 1200])('reaches a window that takes %d ms to get the focus', async (focusAt) => {
    expect(await float({ focusAt })).toEqual({ isOnTop: true, reached: [COMPACT, ON_TOP], astray: [] });
  });

  it('leaves alone the window that the user goes on to', async () => {
    expect(await float({ focusAt: 200, leftAt: 1000 })).toMatchObject({
      reached: [COMPACT, ON_TOP],
      astray: [],
    });
  });

  it('does what the editor can, and tells when that is not all', async () => {
    expect(await float({ focusAt: 200, available: [MOVE, COMPACT] })).toMatchObject({
      isOnTop: false,
      reached: [COMPACT],
    });
  });
});

describe.skipIf(IS_WINDOWS)('a notification on macOS', () => {
  /** With stand-ins that exit with these codes. Gives the arguments of each that ran. */
  async function notify(text, exitCodes) {
    const home = scratch();
    for (const [name, code] of Object.entries(exitCodes)) {
      const script = `#!/bin/sh\nprintf '%s\\n' "$@" >"$HOME/${name}"\nexit ${code}\n`;
      home.write(path.join(home.bin, name), script, { mode: 0o755 });
    }
    const machine = { ...home.machine, platform: 'darwin', env: { HOME: home.home, PATH: home.bin } };
    expect(await runFirst(machine, notificationPrograms(machine, text), text)).toBe(true);
    const ran = Object.keys(exitCodes).filter((name) => existsSync(home.path(name)));
    return Object.fromEntries(ran.map((name) => [name, home.read(name).trimEnd().split('\n')]));
  }

  it.each(['shop is done.', '-help', '[shop]', '(a, b)', '"shop"', '\\shop', '$(x); <y>'])(
    'gives %j to terminal-notifier behind the backslash that it takes off',
    async (text) => {
      expect(await notify(text, { 'terminal-notifier': 0, osascript: 0 })).toEqual({
        'terminal-notifier': ['-title', 'OpenPets', '-message', `\\${text}`],
      });
    },
  );

  it.each([{}, { 'terminal-notifier': 1 }])('falls back to osascript, with %j', async (others) => {
    const { osascript } = await notify('-shop', { ...others, osascript: 0 });
    expect(osascript.slice(-2)).toEqual(['--', '-shop']);
  });
});
