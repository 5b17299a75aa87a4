import { once } from 'node:events';
import { describe, expect, it } from 'vitest';
import { contentOf, pushFor } from '../../extension/commands/push/message';
import { sendPush } from '../../extension/commands/push/send';
import { addressProblem, fromSecret, toSecret } from '../../extension/window/push-target';
import { SECOND } from '../../pets/base/clock';
import { receivePushes } from '../support/push-receiver';
import { Story } from '../support/story';
import { scratch } from '../support/testing';

const PUSH = { session: '請求 счёт 🦊', reason: 'question' };
const SENTENCE = '請求 счёт 🦊 has a question for you.';

describe('an address', () => {
  it.each([
    ['', /must start with https/],
    ['ntfy.example/hush', /must start with https/],
    ['file:///hush', /must start with https/],
    ['https://ntfy.example/hush hush', /space/],
    ['https://', /not a valid address/],
    ['https://me:hu/sh@ntfy.example/hush', /%2F/],
    ['https://me:12#hush@ntfy.example/hush', /%23/],
    ['https://ntfy.example/', /ends in its topic/],
    [`https://ntfy.example/${'hush'.repeat(600)}`, /too long/],
  ])('is refused with a cure that does not quote it (%#)', (url, cure) => {
    const problem = addressProblem({ url, format: 'ntfy' });
    expect(problem).toMatch(cure);
    expect(problem).not.toContain('hush');
  });

  it('is stored as version 1, and nothing else is taken for one', () => {
    const target = { url: 'HTTPS://:tk_1@[::1]:8443/ntfy/topic?priority=4', format: 'ntfy', setAt: 5 };
    const stored = { version: 1, ...target };
    expect(JSON.parse(toSecret(target))).toEqual(stored);
    expect(fromSecret(JSON.stringify(stored))).toMatchObject(target);
    const others = [{ version: 2 }, { format: 'pigeon' }, { url: 'file:///x' }];
    for (const secret of [target.url, ...others.map((other) => JSON.stringify({ ...stored, ...other }))])
      expect(fromSecret(secret)).toBeUndefined();
  });
});

describe('a message', () => {
  const asked = () =>
    new Story().window('here').event('s', 'wait-start', { project: '/code/shop', call: 'a' }).after(SECOND);

  it('has the name and the reason', () => {
    const { row } = asked();
    expect(pushFor(row, row)).toEqual({ session: 'shop', reason: 'approval' });
  });

  it.each([
    ['answered', (story) => story.event('s', 'wait-end', { call: 'a' })],
    ['followed by another', (story) => story.event('s', 'wait-end', { call: 'a' }).event('s', 'wait-start')],
    ['seen', (story) => story.input({ type: 'mark-read', session: 'claude:s' })],
    ['gone', (story) => story.event('s', 'session-end')],
  ])('is dropped when the window knows that the wait is %s', (_, act) => {
    const story = asked();
    const { row } = story;
    expect(pushFor(row, act(story).row)).toBeUndefined();
  });

  it.each([
    ['slack', 'text'],
    ['discord', 'content'],
  ])('for %s lets no name mention, link or format', (format, field) => {
    const session = '`@everyone <!channel> <users/all> [a](https://b.example) *c*';
    const text = JSON.parse(contentOf(format, { session, reason: 'plan' }).body)[field];
    expect(text).toMatch(/^`[^`<>]+` is waiting for your answer to its plan\.$/);
    expect(text).not.toMatch(/@\w|:\/|\.\w/);
  });
});

describe('sending', () => {
  async function failure(receiver, { scheme = 'http', timeoutMs } = {}) {
    const target = { url: `${scheme}://me:hush@${receiver.host}/hush?hush`, format: 'json' };
    const { message } = await sendPush(target, PUSH, timeoutMs).catch((error) => error);
    expect(message).toContain(receiver.host);
    expect(message).not.toContain('hush');
    return message;
  }

  it.each([
    ['ntfy', 'text/plain; charset=utf-8', SENTENCE],
    ['slack', 'application/json', '{"text":"`請求 счёт 🦊` has a question for you."}'],
    [
      'discord',
      'application/json',
      '{"content":"`請求 счёт 🦊` has a question for you.","allowed_mentions":{"parse":[]}}',
    ],
    ['json', 'application/json', JSON.stringify({ ...PUSH, message: SENTENCE })],
  ])('to %s is one POST', async (format, type, body) => {
    const { host, requests } = await receivePushes(scratch());
    await sendPush({ url: `http://${host}/topic?key=1`, format }, PUSH);
    expect(requests).toMatchObject([
      { method: 'POST', url: '/topic?key=1', headers: { 'content-type': type }, body },
    ]);
    expect(requests[0].headers.authorization).toBeUndefined();
  });

  it.each([
    ['me:p%2Fä%23', 'me:p/ä#'],
    [':tk_token', ':tk_token'],
    ['me:100%', 'me:100%'],
  ])('turns %s@ into Basic auth', async (typed, login) => {
    const { host, requests } = await receivePushes(scratch());
    await sendPush({ url: `http://${typed}@${host}/topic`, format: 'ntfy' }, PUSH);
    expect(requests[0].headers.authorization).toBe(`Basic ${Buffer.from(login).toString('base64')}`);
  });

  it.each([
    [307, /redirects elsewhere/],
    [400, /check the kind of service/],
    [401, /denied access/],
    [404, /does not know this address/],
    [429, /too many messages/],
    [503, /problem of its own/],
  ])('explains HTTP %i, and sends nothing more', async (status, cause) => {
    const receiver = await receivePushes(scratch());
    receiver.answer = (response) =>
      response.writeHead(status, { location: '/hush-too' }).end('No /hush here');
    expect(await failure(receiver)).toMatch(cause);
    expect(receiver.requests).toHaveLength(1);
  });

  it('explains a server that is silent, hangs up, has no TLS or is down', async () => {
    const [receiver, down] = [await receivePushes(scratch()), await receivePushes(scratch())];
    receiver.answer = () => undefined;
    expect(await failure(receiver, { timeoutMs: 50 })).toMatch(/did not answer in time/);
    receiver.answer = (response) => response.destroy();
    expect(await failure(receiver)).toMatch(/cannot be reached/);
    expect(await failure(receiver, { scheme: 'https' })).toMatch(/No secure connection/);
    down.stop();
    expect(await failure(down)).toMatch(/refused the connection/);
  });

  it('hangs up on an answer that never ends', async () => {
    const receiver = await receivePushes(scratch());
    const closed = [];
    receiver.answer = (response) => {
      closed.push(once(response, 'close'));
      response.write('and so on');
    };
    await sendPush({ url: `http://${receiver.host}/`, format: 'json' }, PUSH, 600 * SECOND);
    expect(await Promise.all(closed)).toHaveLength(1);
  });
});
