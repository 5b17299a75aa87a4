import { expect, it } from 'vitest';
import { playInOne } from '../../extension/views/stage/page-sound';
import { Signal } from '../../pets/base/signal';

function page() {
  const [answers, heard] = [new Signal(), []];
  return {
    postMessage: (message) => heard.push(message),
    onDidReceiveMessage: (listener) => answers.on(listener),
    answer: (canPlay, question = 0) => answers.fire({ type: 'can-play', id: heard[question].id, canPlay }),
    played: () => heard.flatMap(({ chime }) => chime ?? []),
  };
}

it('the first page that can play does, and no other', async () => {
  const pages = [page(), page(), page()];
  const outcome = playInOne(pages, 'done');
  for (const [index, { answer }] of pages.entries()) answer(index > 0);
  expect(await outcome).toBeUndefined();
  expect(pages.map(({ played }) => played())).toEqual([[], ['done'], []]);
});

it('an answer that comes too late plays nothing, not even for the next alert', async () => {
  const late = page();
  expect(await playInOne([late], 'waiting', 0)).toBe('no-answer');
  const next = playInOne([late], 'error');
  late.answer(true, 0);
  late.answer(false, 1);
  expect([await next, late.played()]).toEqual(['blocked', []]);
});
