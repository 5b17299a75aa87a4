import { ring } from './chimes';
import type { Chime } from './messages';

/** A browser that forbids sound says nothing, and a wireless headset is slow to start. */
const START_MS = 1500;
/** How long a yes to the extension holds. */
const OFFER_MS = 2000;
/** Of a burst of chimes, those that would have to wait longer are left out. */
const MAX_QUEUE_SECONDS = 1;
const AWAKE_MS = OFFER_MS + 2000;

/** Plays a chime now or never. Its audio runs only around one, since running audio costs CPU even in silence. */
export class ChimePlayer {
  private audio: AudioContext | undefined;
  private offeredAt = 0;
  private busyUntil = 0;
  private sleepTimer: number | undefined;

  /** Some browsers allow sound only to audio that was started during a click. */
  private readonly unlock = (): void => void this.wake();

  /** False while the browser forbids sound. */
  async wake(): Promise<boolean> {
    this.audio ??= new AudioContext();
    const { audio } = this;
    const started = audio.resume().then(() => this.sleepSoon(audio));
    await Promise.race([
      started.catch(() => undefined),
      new Promise((resolve) => setTimeout(resolve, START_MS)),
    ]);
    this.offeredAt = Date.now();
    if (audio.state === 'running') return true;
    window.addEventListener('click', this.unlock, { capture: true, once: true });
    return false;
  }

  play(chime: Chime): void {
    const { audio } = this;
    if (audio?.state !== 'running' || Date.now() > this.offeredAt + OFFER_MS) return;
    if (this.busyUntil > audio.currentTime + MAX_QUEUE_SECONDS) return;
    this.busyUntil = ring(audio, chime, Math.max(audio.currentTime, this.busyUntil));
  }

  private sleepSoon(audio: AudioContext): void {
    clearTimeout(this.sleepTimer);
    this.sleepTimer = window.setTimeout(() => void audio.suspend(), AWAKE_MS);
  }
}
