import type { Chime } from './messages';

/** Pitches in hertz. A wait rises like a question, a success is a whole chord, and an error falls. */
const TUNES: Record<Chime, number[]> = {
  waiting: [659.3, 880],
  done: [523.3, 659.3, 784],
  error: [392, 311.1],
};
const STEP_SECONDS = 0.13;
const ATTACK_SECONDS = 0.01;
const RING_SECONDS = 0.5;
const VOLUME = 0.2;

/** Gives the time at which it ends. */
export function ring(audio: BaseAudioContext, chime: Chime, start: number): number {
  let end = start;
  for (const [index, frequency] of TUNES[chime].entries()) {
    const at = start + index * STEP_SECONDS;
    end = at + RING_SECONDS;
    const tone = new OscillatorNode(audio, { type: 'triangle', frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain
      .setValueAtTime(0, at)
      .linearRampToValueAtTime(VOLUME, at + ATTACK_SECONDS)
      .exponentialRampToValueAtTime(VOLUME / 500, end);
    tone.connect(volume).connect(audio.destination);
    tone.start(at);
    tone.stop(end);
  }
  return end;
}
