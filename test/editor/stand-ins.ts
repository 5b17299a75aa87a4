import { existsSync } from 'node:fs';
import path from 'node:path';
import { until } from '../support/scratch';

// Extensions with the commands and addresses that Claude's, Codex's and Cursor's panels are reported to have.
// They show that we make those calls, not what the real panels do with them.

const PANELS = {
  'anthropic.claude-code': `
    commands.registerCommand('claude-vscode.editor.open', async (session, ...more) => {
      if (more[4]?.programmatic !== 'honor-preferred-location')
        await workspace.getConfiguration('claudeCode').update('preferredLocation', 'panel', true);
      note('claude ' + session);
    });
    const agent = require('node:child_process').spawn('cat', { detached: true });
    writeFileSync(folder + '/agent.pid', String(agent.pid));`,
  'openai.chatgpt': `window.registerUriHandler({ handleUri: ({ path }) => note('codex ' + path) });`,
  'stand-in.cursor': `commands.registerCommand('composer.openComposer', (chat) => note('cursor ' + chat));`,
};

/** Before the editor's first start, which takes in what its folder of extensions holds. */
export function installStandIns(home) {
  const profile = path.join(home.root, 'profile');
  for (const [id, source] of Object.entries(PANELS)) {
    const [publisher, name] = id.split('.');
    const folder = path.join(profile, 'extensions', `${id}-1.0.0`);
    home.write(path.join(folder, 'package.json'), {
      ...{ publisher, name, version: '1.0.0', main: 'main.js', engines: { vscode: '^1.101.0' } },
      activationEvents: ['onStartupFinished'],
      contributes:
        name === 'claude-code'
          ? { configuration: { properties: { 'claudeCode.preferredLocation': { type: 'string' } } } }
          : {},
    });
    home.write(
      path.join(folder, 'main.js'),
      `const { commands, window, workspace } = require('vscode');
      const { appendFileSync, writeFileSync } = require('node:fs');
      const folder = ${JSON.stringify(home.home)};
      const note = (line) => appendFileSync(folder + '/opened', line + '\\n');
      exports.activate = () => {${source}};`,
    );
  }
  const read = (name) => (existsSync(home.path(name)) ? home.read(name) : '');
  return {
    /** A child of the extension host, as a panel's agent is. It ends with its window. */
    agentProcess: () => until(() => Number(read('agent.pid')), 'the stand-in to start'),
    opened: () => read('opened').trim().split('\n'),
    settings: () =>
      ['User', 'Machine'].map((scope) => read(path.join(profile, 'data', scope, 'settings.json'))).join(),
  };
}
