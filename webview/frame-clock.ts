/**
 * One timer for all sprites. A page costs what it paints, however much changes in each picture, so several sprites
 * step together on a beat.
 */

const BEAT_MS = 250;

const due = new Map<() => void, number>();
let timer: number | undefined;

export function onNextFrame(step: () => void, ms: number, keepsBeat: boolean): void {
  const now = performance.now();
  const nextBeat = Math.max(Math.round((now + ms) / BEAT_MS), Math.round(now / BEAT_MS) + 1) * BEAT_MS;
  due.set(step, keepsBeat ? nextBeat : now + ms);
  setTimer();
}

export function cancelFrame(step: () => void): void {
  if (due.delete(step)) setTimer();
}

function setTimer(): void {
  clearTimeout(timer);
  if (due.size === 0) return;
  const at = Math.min(...due.values());
  timer = window.setTimeout(() => {
    for (const [step] of [...due].filter(([, time]) => time <= at)) {
      due.delete(step);
      step();
    }
    setTimer();
  }, at - performance.now());
}
