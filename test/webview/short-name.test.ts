import { expect, it } from 'vitest';
import { shortName } from '../../webview/stage/short-name';

/** Each name on a tag that holds so many characters. */
const tags = (names, length) =>
  names.map((name) => {
    const lineOf = (short) => [short.name, short.agent].filter(Boolean).join(' ');
    return lineOf(shortName({ name, agent: 'Codex' }, names, (short) => lineOf(short).length <= length));
  });

it.each([
  [['shop', 'api'], 10, ['shop Codex', 'api Codex']],
  [['login', 'login #2'], 10, ['login', 'login #2']],
  [['billing', 'a-rather-long-name'], 10, ['billing', 'a-rather-long-name']],
  [['customer-portal-frontend', 'customer-portal-backend'], 11, ['cu…frontend', 'cus…backend']],
  [['customer-portal-frontend', 'customer-portal-backend'], 7, ['frontend', 'backend']],
  [['openpets-vscode', 'openpets-vscode #2', 'api'], 9, ['openpets…', 'openpe…#2', 'api Codex']],
  [['openpets-vscode', 'openpets-vscode #2'], 9, ['op… Codex', '…#2 Codex']],
  [['openpets-vscode', 'openpets-vscode #2'], 14, ['openpet… Codex', 'openp…#2 Codex']],
  [['длинное имя один', 'длинное имя два'], 9, ['длин…один', 'длинн…два']],
])('%j on tags of %i characters', (names, length, expected) => {
  expect(tags(names, length)).toEqual(expected);
});
