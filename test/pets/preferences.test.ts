import * as fs from 'node:fs';
import { expect, it } from 'vitest';
import { chosenPet, givePet } from '../../pets/store/choices';
import { preferencesFile, readPreferences, updatePreferences } from '../../pets/store/preferences';
import { SAVED_AS } from '../agents/setup/targets';
import { posixIt, scratch } from '../support/testing';

const STORED = '{\n  "version": 1,\n  "agentPets": { "claude": "puddle" },\n  "catalogOff": true\n}\n';
const choose = (home, defaultPet) =>
  updatePreferences(home.machine, (preferences) => Object.assign(preferences, { defaultPet }));

it.each([
  ['a stray comma', STORED.replace('true', 'true,'), /:4: .*trailing comma/],
  ['its end cut off', STORED.slice(0, -3), /:4: .*ends too early/],
  ['a key twice', STORED.replace('true', 'true,\n"catalogOff": true'), /:5: .*twice/],
  ['a newer version', STORED.replace('1', '2'), /:2: A newer OpenPets/],
  [
    'a list where choices belong',
    STORED.replace('true', 'true,\n"workspacePets": []'),
    /:5: .*not what OpenPets writes/,
  ],
])('preferences with %s are kept, named with their line, and still honoured', async (_, text, named) => {
  const home = scratch();
  const file = home.write(preferencesFile(home.machine), text);
  for (const line of ['pets default bolt', 'configure --agent zed --pet bolt --yes']) {
    const { code, stderr } = await home.cli(line.split(' '));
    expect([code, stderr]).toEqual([1, expect.stringMatching(named)]);
  }
  expect(await home.cli(['pets'])).toMatchObject({ code: 0, stderr: expect.stringMatching(named) });
  expect([home.read(file), home.tree()]).toEqual([text, {}]);
  expect(readPreferences(home.machine)).toMatchObject({ agentPets: { claude: 'puddle' }, catalogOff: true });
});

it('preferences with very many mistakes are read in time', () => {
  const home = scratch();
  const list = `[${'1 '.repeat(150_000)}]`;
  home.write(preferencesFile(home.machine), STORED.replace('true', `true, "later": ${list}`));
  const startedAt = performance.now();
  expect(readPreferences(home.machine).agentPets).toEqual({ claude: 'puddle' });
  expect(performance.now() - startedAt).toBeLessThan(5000);
});

it.each(Object.keys(SAVED_AS))('preferences saved %s take a choice and keep the others', async (style) => {
  const home = scratch();
  const saved = SAVED_AS[style](STORED);
  home.write(preferencesFile(home.machine), saved);
  await choose(home, 'bolt');
  const agentPets = saved.length > 9 ? { claude: 'puddle' } : {};
  expect(readPreferences(home.machine)).toMatchObject({ defaultPet: 'bolt', agentPets });
  expect(JSON.parse(home.read(preferencesFile(home.machine))).version).toBe(1);
});

posixIt('a choice keeps comments, values of an unknown shape, and a link to the file', async () => {
  const home = scratch();
  const real = home.write('dots/pets.json', STORED.replace('"puddle"', '{ "later": 1 } /* mine */'));
  fs.mkdirSync(home.path('.openpets-editor'));
  fs.symlinkSync(real, preferencesFile(home.machine));
  await choose(home, 'bolt');
  expect(home.read(real)).toMatch(/"later": 1 } \/\* mine \*\/[\s\S]*"defaultPet": "bolt"/);
  fs.rmSync(real);
  await expect(choose(home, 'miso')).rejects.toThrow('broken link');
});

it('choices that are made at once all count', async () => {
  const home = scratch();
  const agents = ['claude', 'codex', 'pi', 'zed'];
  await Promise.all(
    agents.map((agent) =>
      updatePreferences(home.machine, (preferences) => givePet(preferences, { agent }, 'bolt')),
    ),
  );
  expect(Object.keys(readPreferences(home.machine).agentPets).sort()).toEqual(agents);
});

it.each([
  [{ agent: 'claude' }, 'puddle', 'puddle'],
  [{ folder: '/shop' }, 'puddle', 'puddle'],
  [{ agent: 'claude', folder: '/shop' }, undefined, 'builtin'],
  [{ agent: 'codex' }, 'puddle', 'bolt'],
])(
  'after Claude had Bolt in one project, giving %j the pet %s leaves it %s there',
  (owner, pet, expected) => {
    const preferences = { agentPets: {}, workspacePets: {}, projectPets: { claude: { '/shop': 'bolt' } } };
    givePet(preferences, owner, pet);
    expect(chosenPet(preferences, 'claude', '/shop/web')).toBe(expected);
  },
);
