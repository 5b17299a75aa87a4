import * as fs from 'node:fs';
import { expect, it } from 'vitest';
import { findAgent } from '../../../agents/registry';
import { Survey } from '../../../agents/setup/survey';
import { agentRow, isAbsent } from '../../../extension/views/agents/rows';
import { watchFiles } from '../../../pets/base/folder-watch';
import { until } from '../../support/scratch';
import { posixIt, scratch } from '../../support/testing';
import { targetIn } from './targets';

function surveyOf(home, translations = undefined) {
  const survey = new Survey(home.setupEnv, translations);
  home.cleanUps.push(() => survey.dispose());
  return async (id) => {
    const findings = await survey.look({ projects: [home.project], commands: {} });
    const own = findings.statuses.filter(({ agent }) => agent.id === id);
    const parts = own.flatMap((status) => status.parts);
    return { ...findings, isAbsent: isAbsent(own), row: agentRow(home.setupEnv, own[0], parts, Date.now()) };
  };
}

it("reads an agent's files again only when one of them has changed, and an old event then proves nothing", async () => {
  const { home, install } = targetIn({ agent: findAgent('claude'), scope: 'global' });
  const look = surveyOf(home);
  expect((await look('claude')).isAbsent).toBe(true);
  await install();
  expect(await look('claude')).toMatchObject({
    isAbsent: false,
    row: { description: 'Connected · just now' },
  });
  expect((await look('claude')).reread).toEqual([]);
  home.write(`${home.project}/.claude/settings.json`, { disableAllHooks: true });
  expect(await look('claude')).toMatchObject({
    reread: ['claude'],
    row: { description: 'Hooks: switched off', look: 'trouble' },
  });
  fs.rmSync(home.path('.claude/settings.json'));
  expect((await look('claude')).row).toMatchObject({
    description: 'Hooks: removed',
    actions: ['target', 'repair', 'disconnect'],
  });
});

it("speaks the editor's language", async () => {
  const home = scratch();
  fs.mkdirSync(home.path('.cursor/mcp.json'), { recursive: true });
  const { statuses } = await surveyOf(home, {
    'This is not a regular file. Move it away, then try again.': 'Keine Datei.',
  })('cursor');
  expect(statuses[0].parts[0].problem).toBe('Keine Datei.');
});

posixIt(
  'a watch hears of a file that is made, replaced, or changed behind a link, and of no other',
  async () => {
    const home = scratch();
    fs.symlinkSync(home.write('dots/real', ''), home.path('link'));
    const changes = {
      'new/deep/file': () => home.write('new/deep/file', ''),
      link: () => home.write('dots/real', 'x'),
      plain: () => fs.renameSync(home.write('dots/other', 'x'), home.path('plain')),
    };
    for (const [name, change] of Object.entries(changes)) {
      const heard = [];
      const watches = [name, 'untouched'].map((file) =>
        watchFiles([home.path(file)], () => heard.push(file)),
      );
      change();
      await until(() => heard.length > 0, name);
      for (const watch of watches) watch.dispose();
      expect(heard).not.toContain('untouched');
    }
  },
);
