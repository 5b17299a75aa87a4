import { expect, it } from 'vitest';
import { LINE_POOLS } from '../../pets/speech/lines';
import { checkSpeech } from '../../pets/speech/speech';
import { fc } from '../support/testing';

const made = (prefix, length) => prefix + 'aB3dE5gH7jK9mN1pQ2sT4vW6yZ8cF0xLrU5wXe'.slice(0, length);

it.each([
  'All done, let me know what you think',
  "Tests pass, let's ship it",
  'The import finished without errors',
  'Your export is ready',
  'That was a world-class fix',
  'This function needs a better name',
  'Fixed the malfunction in the login form',
  'Running low on tokens, wrapping up',
  'The tokenizer is twice as fast now',
  'The password reset page works again',
  'The secret is good test coverage',
  'Added a secretary role to the admin screen',
  'Awww. That one was tricky',
  'The release moved to 12/25/2026',
  'Checked the read/write/delete permissions',
  'Build passed; deploying now',
  '42/42 tests pass (finally)',
  'Upgraded to Node.js 22 and v1.2.3',
  'CI/CD is green',
  'Coverage is > 90% and the bill is $5',
  'Fixed 3 test(s) :)',
  'Select a plan from the list',
  'Done <3',
  'Listo, usuario(a) creado',
  'Now it runs in O(log n)',
  'Done w/ the refactor',
  'API(v2)の修正が完了しました',
  'Error handling is much better now',
  'Internationalization is finished',
  'Note: it works 24/7',
  'テストが全部通りました🎉',
  '测试通过了，可以发布（第2版）',
  'Все тесты прошли',
  'تم الانتهاء من العمل',
  'सभी परीक्षण सफल रहे',
  'Donaudampfschifffahrtsgesellschaft läuft',
  "C'est terminé !",
  '👨‍👩‍👧‍👦',
  '🎉'.repeat(140),
  'می‌خواهم کمک کنم',
  ...Object.values(LINE_POOLS).flatMap(({ lines }) => lines()),
])('accepts %j', (text) => {
  expect(checkSpeech(text)).toEqual({ ok: true, speech: text });
});

const REFUSED = {
  secret: [
    `Using key ${'AKIA'}ABCDEFGHIJKLMNOP`,
    made('ghp_', 36),
    made('sk-proj-', 30),
    `Authorization: Bearer ${made('eyJ', 20)}.${made('', 20)}`,
    `-----BEGIN ${'PRIVATE'} KEY----- MIIEvQ`,
    `The API key is ${'0123456789abcdef'.repeat(2)}`,
    'DB_PASS=hunter2',
    'password: hunter2',
    'Das Passwort ist Tr0ub4dor3',
    '密码是 Tr0ub4dor3',
    'Mot de passe : Tr0ub4dor&3',
    `密钥是${made('', 32)}`,
    made('gh\u200Bp_', 36),
  ],
  url: [
    'postgres://app:pw@db/prod',
    'Open HTTPS://EXAMPLE.COM?session=abc123',
    'See example.com',
    'Mail zoe@example.org',
    'Up at 10.0.0.7',
    '请看https://例え.jp',
  ],
  path: [
    'Editing src/payroll.ts',
    'Reading ~/.netrc',
    'Saved to \\\\fileserver\\hr\\salaries.xlsx',
    '/home/用户/文档',
    'In C:\\Users\\Zoë',
    'Look at ../secrets',
    '已保存到/var/log/app',
  ],
  log: [
    'TypeError: x is undefined at charge (billing.js:42:7)',
    '2026-01-02 10:11:12 started',
    '[ERROR] it broke',
    'npm ERR! missing script',
  ],
  code: [
    'SELECT email, ssn FROM users WHERE id = 7;',
    '<img src=x onerror=alert(1)>',
    'const x = 1',
    'print("hi")',
    'Run `make`',
    'rm -rf build',
    '$(whoami)',
    '{"a": 1}',
  ],
  control: ['a\tb', '\u001B[31mred', 'safe\u202Egnp.exe', 'a\u0000b'],
  line: ['one\ntwo', 'one\u2028two'],
  empty: ['', '   ', '\u200B'],
  length: ['ab '.repeat(50), '🎉'.repeat(141), 'x'.repeat(5_000_000)],
};

it.each(Object.entries(REFUSED))('refuses by the %s rule, naming it and not the text', (rule, texts) => {
  for (const text of texts) {
    const verdict = checkSpeech(text);
    expect(verdict, text.slice(0, 80)).toMatchObject({
      ok: false,
      rule,
      reason: expect.stringContaining(`rule: ${rule}`),
    });
    if (text.trim().length > 1) expect(verdict.reason).not.toContain(text);
  }
});

it('whatever it accepts is one clean line that it accepts again', () => {
  fc.assert(
    fc.property(
      fc.string({
        unit: fc.oneof(fc.string({ unit: 'binary', maxLength: 1 }), fc.constantFrom(...' a/.\n\u202E')),
      }),
      (text) => {
        const { ok, speech } = checkSpeech(text);
        return !ok || (checkSpeech(speech).ok && !/[\p{Cc}\u2028-\u202E]/u.test(speech));
      },
    ),
    { numRuns: 2000 },
  );
});
