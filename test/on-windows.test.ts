// What only Windows can show.
import { once } from 'node:events';
import * as fs from 'node:fs';
import path from 'node:path';
import { describe, expect, it } from 'vitest';
import { mcpCommand } from '../agents/launcher/commands';
import { stateFile } from '../extension/hub/state-file';
import { VERSION } from '../pets/base/version';
import { discoveryFile } from '../pets/ipc/discovery';
import { preferencesFile, readPreferences, updatePreferences } from '../pets/store/preferences';
import { discoveryOf, installLauncher, sendEvent, startWindowProcess } from './support/hub';
import { DIST, IS_WINDOWS, IS_WINE, sleep, until } from './support/scratch';
import { scratch } from './support/testing';
import { HeadlessWindow } from './support/window';

/** As a reader does, until a moment after `isTried`. */
async function holdOpen(file, isTried = () => true) {
  const handle = fs.openSync(file, 'r');
  await until(isTried);
  await sleep(500);
  fs.closeSync(handle);
}

const versionIn = async (home) => {
  const { command, args } = mcpCommand(home);
  return (await home.run(command, [...args.slice(0, -1), '--version'])).stdout.trim();
};

describe.runIf(IS_WINDOWS)('a file that is briefly held open', () => {
  it("is still replaced: an agent's config", async () => {
    const home = scratch();
    const file = home.write('.claude/settings.json', '{}');
    await Promise.all([
      holdOpen(file, () => fs.existsSync(`${file}.openpets-new`)),
      home.configure('claude', '--global'),
    ]);
    expect(home.read(file)).toContain('--openpets-managed');
  });

  it('is still replaced: the preferences and the saved state', async () => {
    const home = scratch();
    const choose = (pet) =>
      updatePreferences(home.machine, ({ agentPets }) => Object.assign(agentPets, { pi: pet }));
    await choose('miso');
    await Promise.all([holdOpen(preferencesFile(home.machine)), choose('bolt')]);
    expect(readPreferences(home.machine).agentPets.pi).toBe('bolt');
    const window = await HeadlessWindow.open(home);
    await Promise.all([holdOpen(stateFile(home.machine)), sendEvent(home, 'wait-start')]);
    await until(() => home.read(stateFile(home.machine)).includes('waiting'));
    expect(window.logs.join()).not.toContain('cannot be saved');
  });

  it('does not fail a takeover', async () => {
    const home = scratch();
    const hub = await startWindowProcess(home);
    const window = await HeadlessWindow.open(home);
    await sendEvent(home, 'wait-start');
    await window.untilState('waiting');
    const problems = [];
    window.model.changed.on(() => problems.push(window.model.problem));
    hub.kill();
    await Promise.all([
      holdOpen(discoveryFile(home.machine), () => hub.exitCode ?? hub.signalCode),
      once(hub, 'exit'),
    ]);
    await until(() => discoveryOf(home)?.pid === process.pid, 'the new hub', 5000);
    expect(JSON.parse((await home.cli(['status'])).stdout).sessions).toMatchObject([{ state: 'waiting' }]);
    expect(problems.join()).not.toContain('can be written');
  });
});

describe.runIf(IS_WINDOWS)('on Windows', () => {
  it.each(['R&D', 'R&D (old)', "Zoë O'Neil"])(
    "the MCP server's command starts in the profile %s",
    async (homeName) => {
      const home = scratch({ homeName });
      await installLauncher(home);
      expect(await versionIn(home)).toBe(VERSION);
    },
  );

  it('an editor in a folder with accents is found, also after it has moved', async () => {
    const home = scratch();
    for (const folder of ['Éditeur/100% 猫', 'Ünïcode']) {
      const runtime = path.join(home.root, folder, 'Code.exe');
      await fs.promises.cp(process.execPath, runtime);
      await installLauncher(home, DIST, runtime);
      expect(await versionIn(home)).toBe(VERSION);
      await fs.promises.rm(runtime, { maxRetries: 5 });
    }
  });

  it("Claude's server is filed under the folder's own spelling, with both drive letters, and goes from both", async () => {
    const home = scratch();
    home.write('.claude.json', '{}');
    await home.configure('claude', '--cwd', home.project.toUpperCase());
    const rest = home.project.slice(1).replaceAll('\\', '/');
    const drives = [home.project[0].toUpperCase(), home.project[0].toLowerCase()];
    const { projects } = JSON.parse(home.read('.claude.json'));
    expect(Object.entries(projects).map(([key, { mcpServers }]) => [key, Object.keys(mcpServers)])).toEqual(
      drives.map((drive) => [drive + rest, ['openpets']]),
    );
    await home.configure('claude', '--remove');
    expect([home.read('.claude.json'), fs.readdirSync(home.project)]).toEqual(['{}', []]);
  });

  it.runIf(IS_WINE)("the hub is found from a drive that has Linux's files", async () => {
    const home = scratch();
    await HeadlessWindow.open(home);
    expect(await home.cli(['react', 'success'], { cwd: 'Z:\\' })).toMatchObject({ code: 0, stderr: '' });
  });
});
