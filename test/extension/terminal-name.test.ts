import { expect, it } from 'vitest';
import { TerminalName } from '../../extension/window/terminal-name';

const variable = (name) => `\${${name}}`;
const plain = { template: variable('process'), showsAgentTitles: false, reportsCommands: true };
const SETTINGS = {
  plain,
  'agent titles': { ...plain, showsAgentTitles: true },
  sequence: { ...plain, template: variable('sequence') },
  'no shell integration': { ...plain, reportsCommands: false },
};

/** Each step is a title that is seen 5 s later, or `start` or `end` of a command, with the title 1 s after it. */
function nameAfter(settings, story) {
  const name = new TerminalName('Task');
  let [now, title] = [0, ''];
  for (const step of story.split(' > ')) {
    const [, edge, next] = /^(?:(start|end) )?(.*)$/.exec(step);
    now += 5000;
    if (edge === 'start') name.commandStarted(['git', 'aws-vault'], title, SETTINGS[settings], now);
    if (edge === 'end') name.commandEnded(SETTINGS[settings], now);
    title = next;
    name.note(title, SETTINGS[settings], now + 1000);
  }
  return name.name || undefined;
}

it.each([
  ['plain', 'bash > start claude', undefined],
  ['plain', 'bash > start agent', undefined],
  ['plain', 'bash > api > start api', 'api'],
  ['plain', 'bash > start claude > api', 'api'],
  ['plain', 'bash > start claude > node upgrade', 'node upgrade'],
  ['plain', 'bash > api > start api > claude', undefined],
  ['plain', 'bash > start caffeinate > caffeinate', undefined],
  ['plain', 'bash > start sleep > 2.1.358', undefined],
  ['plain', 'bash > start node > kimi-code', undefined],
  ['plain', 'bash > start node > .kilo', undefined],
  ['plain', 'bash > start sleep > npm exec claude fix my bug', undefined],
  ['plain', 'Task > start Task', undefined],
  ['plain', 'wrapper > wrapper', undefined],
  ['plain', 'api > start api', 'api'],
  ['agent titles', 'zsh > api > start api', 'api'],
  ['agent titles', 'zsh > start claude > Fix the login bug', undefined],
  ['agent titles', 'zsh > start claude > end Fix the login bug > start claude', undefined],
  ['agent titles', 'Fix the login bug > Fix the other bug', undefined],
  ['agent titles', 'Fix the login bug > end Fix the login bug > start claude > claude', undefined],
  ['agent titles', 'Fix the login bug > end Fix the login bug > Fix the login bug', undefined],
  ['plain', 'bash > start git > aws-vault', undefined],
  ['no shell integration', 'bash > caffeinate', undefined],
  ['sequence', 'zsh > Fix the login bug > start Fix the login bug', undefined],
])('with %s, the titles %j name the terminal %j', (settings, story, name) => {
  expect(nameAfter(settings, story)).toBe(name);
});
