import path from 'node:path';
import { runTests } from '@vscode/test-electron';
import { expect, it } from 'vitest';
import { profileFlags } from '../../extension/dev/code-server';
import { ROOT } from '../../extension/dev/folders';
import { hasDisplay, provideDesktop } from '../../extension/dev/provision';
import { describeWith, scratch } from '../support/testing';
import { Editor, provideEditor } from './editor';

const SUITE = path.join(ROOT, 'test', 'editor', 'host-suite.cjs');
const desktop = hasDisplay() ? await provideDesktop() : {};
const provided = desktop.executable ? desktop : provideEditor();

function onDesktop(home) {
  // The runner adds this process's environment, so everything but the display is unset by name.
  const cleared = Object.fromEntries(
    Object.keys(process.env)
      .filter((name) => !/^(?:DISPLAY|XAUTHORITY)$/.test(name))
      .map((name) => [name, undefined]),
  );
  return runTests({
    vscodeExecutablePath: desktop.executable,
    extensionDevelopmentPath: ROOT,
    extensionTestsPath: SUITE,
    extensionTestsEnv: { ...cleared, ...home.env },
    launchArgs: [
      home.project,
      '--use-inmemory-secretstorage',
      '--disable-telemetry',
      ...profileFlags(home.root),
    ],
  });
}

async function onCodeServer(home) {
  const editor = await Editor.start(home, provided, { install: false });
  const page = await editor.newPage();
  const remote = `vscode-remote://${new URL(editor.address).setupEnv}`;
  const payload = JSON.stringify([
    ['extensionDevelopmentPath', remote + ROOT],
    ['extensionTestsPath', remote + SUITE],
  ]);
  await page.exposeFunction('codeAutomationLog', (type, args) => type === 'error' && console.error(...args));
  return new Promise((resolve, reject) => {
    page
      .exposeFunction('codeAutomationExit', resolve)
      .then(() => page.goto(`${editor.address}/?${new URLSearchParams({ folder: home.project, payload })}`))
      .catch(reject);
  });
}

describeWith(
  `the extension host of ${desktop.executable ? 'desktop VS Code' : 'code-server'}`,
  provided,
  () => {
    it('has every command, and calls our MCP tool through vscode.lm', async () => {
      expect(await (desktop.executable ? onDesktop : onCodeServer)(scratch())).toBe(0);
    });
  },
);
