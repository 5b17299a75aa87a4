import { parse, stringify } from 'smol-toml';
import { describe, expect, it } from 'vitest';
import { kimi } from '../../../agents/known/kimi';
import { targetIn } from './targets';

const CONFIG = '.kimi-code/config.toml';
const THEIRS = '[[hooks]] # mine\nevent = "Stop"\ncommand = """\n[[hooks]]\n# say done\n"""\n';

function withConfig(text) {
  const target = targetIn({ agent: kimi, scope: 'global' });
  target.home.write(CONFIG, text);
  const config = () => target.home.read(CONFIG);
  return { ...target, config, events: () => parse(config()).hooks.map(({ event }) => event) };
}

describe("the hooks in Kimi Code's config", () => {
  it.each([
    THEIRS,
    'hooks = []',
    '# Mine\r\n  "hooks" = [ ] # none yet\r\n\r\n[permission]\r\nrules = []\r\n',
    'note = """\nhooks = []\n"""\nhooks = []\n[other]\nhooks = []\n',
    `[[ "hooks" ]]\nevent = 'Stop'\ncommand = 'npx @open-pets/cli hook --openpets-managed'\n# last`,
  ])('adds to %j, and gives it back', async (text) => {
    const target = withConfig(text);
    await target.install();
    expect(target.statuses()).toEqual(['installed']);
    expect(target.events()).toContain('PermissionRequest');
    await target.remove();
    expect(target.config()).toBe(text);
  });

  it.each([
    ['\nhooks = [{ event = "Stop", command = "x" }]', /:2: .*as \[\[hooks\]\] tables/],
    ['\n[hooks]\nStop = "x"', /:2: .*must be a list of tables/],
  ])('leaves %j alone, and says why', async (text, message) => {
    const target = withConfig(text);
    await expect(target.install()).rejects.toThrow(message);
    expect(target.config()).toBe(text);
  });

  it('knows ours once Kimi has written the file anew', async () => {
    const target = withConfig(THEIRS);
    await target.install();
    target.home.write(CONFIG, stringify({ ...parse(target.config()), late: { a: 1 } }));
    expect(target.statuses()).toEqual(['installed']);
    await target.remove();
    expect(parse(target.config())).toEqual({ ...parse(THEIRS), late: { a: 1 } });
  });

  it('does not bring an empty list back beside hooks that the user has added since', async () => {
    const target = withConfig('hooks = []\n');
    await target.install();
    target.home.write(CONFIG, `${target.config()}\n${THEIRS}`);
    await target.remove();
    expect(parse(target.config())).toEqual(parse(THEIRS));
  });

  it('repairs ours where they stand, and drops a double', async () => {
    const target = withConfig('');
    await target.install({ parts: ['hooks'] });
    const good = target.config().replace('timeout', '# Mine\ntimeout');
    target.home.write(CONFIG, `${good.replace(/timeout = \d+/, 'timeout = 99')}\n${good.split('\n\n')[1]}\n`);
    expect(target.statuses()).toContain('outdated');
    await target.install({ parts: ['hooks'] });
    expect(target.config()).toBe(good);
  });

  it.each([
    ['0.10.0', false, false],
    ['0.20.0', true, true],
    [undefined, false, true],
    // The earlier program of the same name.
    ['1.30.0', false, true],
  ])('gives version %s only events that it knows', async (version, isAdded, isKept) => {
    const target = withConfig('');
    await target.install({ version });
    expect(target.events().includes('Interrupt')).toBe(isAdded);
    await target.install();
    await target.install({ version });
    expect(target.events().includes('Interrupt')).toBe(isKept);
  });
});
