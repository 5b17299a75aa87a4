// Runs inside the extension host, through @vscode/test-electron or code-server.
const assert = require('node:assert/strict');
const vscode = require('vscode');

async function until(what, check) {
  for (let tries = 0; tries < 300; tries += 1) {
    const value = await check();
    if (value) return value;
    await new Promise((resolve) => setTimeout(resolve, 200));
  }
  throw new Error(`Timed out waiting for ${what}.`);
}

exports.run = async () => {
  const extension = vscode.extensions.all.find(({ id }) => id.endsWith('.openpets-editor'));
  await extension.activate();

  const { commands } = extension.packageJSON.contributes;
  const registered = (await vscode.commands.getCommands()).filter((id) => /^openpets\.\w+$/.test(id));
  assert.deepEqual(registered.sort(), commands.map(({ command }) => command).sort());

  const tools = await until('our MCP tools', async () => {
    await vscode.commands.executeCommand('workbench.mcp.startServer', '*');
    const ours = vscode.lm.tools.filter(({ name }) => name.includes('openpets_'));
    return ours.length > 0 && ours;
  });
  assert.equal(tools.length, 3);
  const status = tools.find(({ name }) => name.endsWith('openpets_status'));
  await until('the hub', async () => {
    const result = await vscode.lm.invokeTool(status.name, { input: {} });
    return /OpenPets is running|appRunning\\?":true/.test(
      result.content.map(({ value }) => JSON.stringify(value)).join(),
    );
  });
};
