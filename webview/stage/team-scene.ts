import { arrange } from './arrange';
import { MARGIN, MAX_COMPANIONS, PET_ASPECT, type Room, type Scene, SMALLEST_PET } from './scene';
import { type Look, MOST_TAG_EMS, TAG_EMS, type Teammate } from './team-rows';

/** Decides who of a team is in view, how large, and whose words show. `arrange` then gives each its spot. */

/** Pets shrink to make room, but only to the height of the next smaller size setting. */
const SMALLEST_SHARE = 2 / 3;
const SHRINK_STEP = 0.92;
const WAITER_SCALE = 1.4;
const MAX_SHOWN = 48;

export function teamScene(team: Teammate[], room: Room): Scene {
  const speakers = team
    .filter(({ spokeAt }) => spokeAt !== undefined)
    .sort((a, b) => (b.spokeAt ?? 0) - (a.spokeAt ?? 0));
  const [speaker, ...earlier] = speakers;
  const weightOf = (mate: Teammate): number =>
    Number(mate.isWaiting) * 100 + Number(mate === speaker) * 10 + mate.urgency;
  const ranked = team.toSorted((a, b) => weightOf(b) - weightOf(a));
  const waiting = team.filter(({ isWaiting }) => isWaiting).length;
  const looks = looksFor(room, waiting > 0);
  const attempt = (count: number, look: Look, heard: Teammate[]): Scene | undefined => {
    const chosen = new Set(ranked.slice(0, count));
    const shown = team.filter((mate) => chosen.has(mate));
    const lineUp = { shown, hidden: ranked.slice(count), heard };
    // The name of one that waits gives way only to others that wait.
    return (
      arrange(lineUp, look, room) ??
      (count <= waiting ? arrange(lineUp, { ...look, shortensNames: true }, room) : undefined)
    );
  };
  const fit = (most: number, least: number, choices: Look[], heard: Teammate[]): Fit | undefined => {
    for (let count = most; count >= least; count -= 1)
      for (const look of choices) {
        const scene = attempt(count, look, heard);
        if (scene) return { scene, count, look };
      }
    return undefined;
  };
  const taller = (): Scene =>
    teamScene(team, {
      ...room,
      height: room.height + room.em,
      width: Math.max(room.width, MOST_TAG_EMS * room.em + 2 * MARGIN, 3 * SMALLEST_PET),
      petWidth: SMALLEST_PET,
      zoom: 1,
    });

  const silent = fit(Math.min(team.length, MAX_SHOWN), 1, looks, []) ?? fit(1, 1, squeezed(looks), []);
  if (!silent) return taller();
  if (!speaker) return silent.scene;
  // Words may send others off stage for a moment, but never one that waits.
  const waiters = Math.min(silent.count, waiting);
  const fitWords = (least: number): Fit | undefined =>
    fit(silent.count, least, withSpeechBeside(looks), [speaker]) ??
    fit(silent.count, least, withSpeechBeside(squeezed(looks)), [speaker]);
  const spoken =
    // It is calmer for all to duck a little under a line than for some to leave.
    fit(silent.count, silent.count, [...looks, ...squeezed(looks).slice(0, 1)], [speaker]) ??
    fitWords(waiters + Number(!speaker.isWaiting)) ??
    fitWords(waiters);
  if (!spoken) return waiters > 0 ? silent.scene : taller();

  let { scene } = spoken;
  const heard = [speaker];
  for (const other of earlier.filter(({ key }) => spoken.scene.spots.has(key))) {
    const withOther = attempt(spoken.count, spoken.look, [...heard, other]);
    if (withOther) heard.push(other);
    scene = withOther ?? scene;
  }
  return scene;
}

interface Fit {
  scene: Scene;
  count: number;
  look: Look;
}

/** The most generous first. */
function looksFor({ petWidth, zoom, width, height, em, tallness }: Room, hasWaiter: boolean): Look[] {
  const fitting = Math.min((height - 2 * MARGIN - TAG_EMS * em) / tallness, width * 0.7);
  const within = (size: number): number => Math.max(SMALLEST_PET, Math.floor(Math.min(size, fitting)));
  const [largest, smallest] = [
    within(petWidth * zoom),
    within((petWidth * SMALLEST_SHARE * PET_ASPECT) / tallness),
  ];
  const sizes: number[] = [];
  for (let size = largest * (hasWaiter ? 0.8 : 1); size > smallest; size *= SHRINK_STEP)
    sizes.push(Math.floor(size));
  const lookOf = (size: number, waitersApart: boolean): Look => ({
    size,
    waiterSize: Math.min(largest, Math.floor(size * WAITER_SCALE)),
    waitersApart,
    companions: MAX_COMPANIONS,
    // So that a short line does not make everyone shrink.
    spareHeight: size > smallest ? 3 * em : 0,
  });
  const compact = { ...lookOf(smallest, false), companions: 1 };
  return [
    ...(hasWaiter ? [true, false] : [false]).flatMap((apart) =>
      [...sizes, smallest].map((size) => lookOf(size, apart)),
    ),
    compact,
    { ...compact, waiterSize: smallest },
  ];
}

function withSpeechBeside(looks: Look[]): Look[] {
  return [...looks, ...looks.slice(-1).map((look) => ({ ...look, speaksBeside: true }))];
}

/** For a view that has no room for the size setting. */
function squeezed(looks: Look[]): Look[] {
  return looks.slice(-1).flatMap((look) =>
    [0.75, 0.5, 0].map((share) => {
      const size = Math.max(SMALLEST_PET, Math.floor(look.size * share));
      return { ...look, size, waiterSize: size, isTight: true };
    }),
  );
}
