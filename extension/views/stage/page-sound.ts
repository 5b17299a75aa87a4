import { SECOND } from '../../../pets/base/clock';
import type { Disposable } from '../../../pets/base/disposable';
import type { Chime, FromStage, ToStage } from '../../../webview/stage/messages';

/** Longer than a page tries to start its audio. */
const ANSWER_MS = 3 * SECOND;

export interface StagePage {
  postMessage(message: ToStage): unknown;
  onDidReceiveMessage(listener: (message: FromStage) => void): Disposable;
}

export type Silence = 'no-page' | 'blocked' | 'no-answer';

let lastId = 0;

/**
 * Asks every page whether it can play, and has the first that can do so. The question itself makes no sound, so one that a
 * broken connection delivers an hour late does no harm. Gives the reason when none plays.
 */
export function playInOne(
  pages: StagePage[],
  chime: Chime,
  answerMs = ANSWER_MS,
): Promise<Silence | undefined> {
  if (pages.length === 0) return Promise.resolve('no-page');
  const id = ++lastId;
  return new Promise((resolve) => {
    let refusals = 0;
    const finish = (silence?: Silence): void => {
      clearTimeout(timer);
      for (const listener of listeners) listener.dispose();
      resolve(silence);
    };
    const timer = setTimeout(() => finish(refusals > 0 ? 'blocked' : 'no-answer'), answerMs);
    const listeners = pages.map((page) =>
      page.onDidReceiveMessage((message) => {
        if (message.type !== 'can-play' || message.id !== id) return;
        if (message.canPlay) {
          page.postMessage({ type: 'play', chime });
          finish();
        } else if (++refusals === pages.length) finish('blocked');
      }),
    );
    for (const page of pages) page.postMessage({ type: 'ask-to-play', id });
  });
}
