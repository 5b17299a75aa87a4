import { expect, it } from 'vitest';
import { namePet } from '../../pets/store/name-pet';
import { preferencesProblem, readPreferences } from '../../pets/store/preferences';
import { removePet } from '../../pets/store/remove';
import { findPet } from '../../pets/store/store';
import { packFiles, writePack } from '../support/packs';
import { until } from '../support/scratch';
import { scratch } from '../support/testing';
import { HeadlessWindow } from '../support/window';

it('a name from the command line reaches an open window, and can be taken back', async () => {
  const home = scratch();
  const { model } = await HeadlessWindow.open(home);
  const untilShown = (name, isNamed) =>
    until(() => model.cast[0].pet.displayName === name && Boolean(model.cast[0].pet.isNamed) === isNamed);
  expect((await home.cli(['pets', 'name', 'miso', 'Mr', '小猫'])).stdout).toContain('now called Mr 小猫');
  await untilShown('Mr 小猫', true);
  expect((await home.cli(['pets', 'name', 'miso'])).stdout).toContain('is Miso again');
  await untilShown('Miso', false);
});

it.each(['tofu', 'constructor'])("Codex's pet %s is named without a change to its files", async (id) => {
  const home = scratch();
  writePack(home, `.codex/pets/${id}`, await packFiles({ id }));
  const before = home.tree();
  expect(await namePet(home.machine, id, '')).toContain('no given name');
  await namePet(home.machine, id, ' Rex ');
  expect(findPet(home.machine, id)).toMatchObject({ displayName: 'Rex', isNamed: true });
  expect(await namePet(home.machine, id, 'Rex')).toContain('already has that name');
  await namePet(home.machine, id, '');
  expect([readPreferences(home.machine).petNames, preferencesProblem(home.machine)]).toEqual([{}, undefined]);
  expect(home.tree()).toEqual(before);
});

it.each([
  ['ghost', 'Rex', 'No pet "ghost"'],
  ['__proto__', 'Rex', 'No pet "__proto__"'],
  ['miso', 'x'.repeat(25), '1 to 24 characters'],
  ['miso', 'a\u001b[31m', 'no control characters'],
])('naming %s %j is refused', async (id, name, message) => {
  const home = scratch();
  await expect(namePet(home.machine, id, name)).rejects.toThrow(message);
  expect(home.names()).toEqual([]);
});

it.each(['tofu', 'constructor'])('the name of %s goes when the pet is removed', async (id) => {
  const home = scratch();
  writePack(home, `.openpets-editor/pets/${id}`, await packFiles({ id }));
  await namePet(home.machine, id, 'Rex');
  await removePet(home.machine, id);
  expect(readPreferences(home.machine).petNames).toEqual({});
});
