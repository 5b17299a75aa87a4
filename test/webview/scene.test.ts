import { describe, expect, it } from 'vitest';
import { flight } from '../../webview/stage/flight';
import { bottomOf, boxesIn, freeCorner, overlaps, PET_ASPECT } from '../../webview/stage/scene';
import { soloScene } from '../../webview/stage/solo-scene';
import { teamScene } from '../../webview/stage/team-scene';
import { fc } from '../support/testing';

/** Text is 7 px a character and 17 px a line. `lengths` has the characters that each key says. */
function roomOf(more = {}, lengths = {}) {
  const measureBubble = (key, maxWidth, { isTight, isAside }) => {
    const [character, line] = isTight ? [6, 13] : [7, 17];
    const length = (lengths[key] ?? 20) * character;
    const lines = Math.ceil(length / (maxWidth - 16)) + Number(isAside === true);
    return { width: Math.min(maxWidth, length + 16), height: lines * line + 10 };
  };
  return {
    width: 300,
    height: 260,
    em: 13,
    petWidth: 96,
    zoom: 1,
    tallness: PET_ASPECT,
    measureBubble,
    ...more,
  };
}

const mate = (key, more = {}) => ({
  key,
  isWaiting: false,
  urgency: 1,
  subagents: 0,
  stateWidth: 0,
  nameWidth: 0,
  ...more,
});
const teamOf = (count, special = {}) =>
  Array.from({ length: count }, (_, key) => mate(`${key}`, special[key]));

const rooms = fc.record({
  width: fc.integer({ min: 170, max: 1600 }),
  height: fc.integer({ min: 60, max: 900 }),
  em: fc.constantFrom(13, 15),
  petWidth: fc.constantFrom(64, 96, 144),
  zoom: fc.constantFrom(1, 1.5),
  tallness: fc.constantFrom(PET_ASPECT, PET_ASPECT + 0.22),
});
const rarely = (value, otherwise) => fc.oneof({ weight: 3, arbitrary: fc.constant(otherwise) }, value);
const mates = fc.record({
  isWaiting: rarely(fc.constant(true), false),
  urgency: fc.nat(3),
  subagents: rarely(fc.nat(9), 0),
  stateWidth: fc.nat(90),
  nameWidth: fc.nat(300),
  spokeAt: rarely(fc.nat(), undefined),
  length: fc.integer({ min: 1, max: 140 }),
});
const teams = fc
  .array(mates, { minLength: 2, maxLength: 20 })
  .map((team) => team.map((more, key) => mate(`${key}`, more)));
const sceneOf = (team, room) =>
  teamScene(team, roomOf(room, Object.fromEntries(team.map(({ key, length }) => [key, length]))));

function expectTidy(scene, { width }) {
  // Half a pixel goes to rounding.
  const boxes = boxesIn(scene).map((box) => ({
    x: box.x + 0.5,
    y: box.y + 0.5,
    width: box.width - 1,
    height: box.height - 1,
  }));
  expect(boxes.filter((box) => boxes.some((other) => other !== box && overlaps(box, other)))).toEqual([]);
  expect(
    boxes.filter(
      (box) => box.x < 0 || box.y < 0 || box.x + box.width > width || bottomOf(box) > scene.height,
    ),
  ).toEqual([]);
  const ball = freeCorner(scene, { width, height: scene.height }, 24);
  expect(boxes.filter((box) => ball && overlaps(box, ball))).toEqual([]);
}

describe('a team', () => {
  it('never overlaps or leaves the stage, and counts whoever has no room', () => {
    fc.assert(
      fc.property(teams, rooms, (team, room) => {
        const scene = sceneOf(team, room);
        expectTidy(scene, room);
        expect(scene.more !== undefined).toBe(scene.spots.size < team.length);
      }),
      { numRuns: 600 },
    );
  });

  it('gives those that wait their spots first, and nobody stands in front of them', () => {
    fc.assert(
      fc.property(teams, rooms, (team, room) => {
        const { spots } = sceneOf(team, room);
        const feetOf = (isWaiting) =>
          team
            .filter((one) => one.isWaiting === isWaiting && spots.has(one.key))
            .map(({ key }) => bottomOf(spots.get(key).pet));
        if (team.some(({ key, isWaiting }) => isWaiting && !spots.has(key)))
          expect(feetOf(false)).toEqual([]);
        expect(Math.max(...feetOf(false))).toBeLessThanOrEqual(Math.min(...feetOf(true)));
      }),
    );
  });

  it('loses none that waits to speech', () => {
    fc.assert(
      fc.property(teams, rooms, (team, room) => {
        const waitersIn = ({ spots }) =>
          team.filter(({ key, isWaiting }) => isWaiting && spots.has(key)).length;
        const silent = team.map((one) => ({ ...one, spokeAt: undefined }));
        expect(waitersIn(sceneOf(team, room))).toBeGreaterThanOrEqual(waitersIn(sceneOf(silent, room)));
      }),
    );
  });

  it('fits eight in a sidebar, and has the one that waits alone in front and largest in a tab', () => {
    const team = teamOf(8, { 2: { isWaiting: true } });
    expect(teamScene(team, roomOf()).spots.size).toBe(8);
    const { spots } = teamScene(team, roomOf({ width: 930, height: 700, zoom: 1.5 }));
    const [front, next] = [...spots].sort(([, a], [, b]) => bottomOf(b.pet) - bottomOf(a.pet));
    expect([
      front[0],
      front[1].pet.y > bottomOf(next[1].pet),
      front[1].pet.width > next[1].pet.width,
    ]).toEqual(['2', true, true]);
  });

  it.each([64, 96, 144])('keeps to the size setting of %i px, and shows fewer instead', (petWidth) => {
    const widths = [...teamScene(teamOf(30), roomOf({ petWidth })).spots.values()].map(
      ({ pet }) => pet.width,
    );
    expect(widths.filter((width) => width < Math.floor((petWidth * 2) / 3) || width > petWidth)).toEqual([]);
    expect(teamScene(teamOf(2), roomOf({ petWidth, width: 500 })).spots.get('0').pet.width).toBe(petWidth);
  });

  it('brings a speaker on stage, with its bubble pointing at it', () => {
    const { pet, bubble } = teamScene(teamOf(30, { 29: { spokeAt: 1, urgency: 0 } }), roomOf()).spots.get(
      '29',
    );
    expect(bubble.tail.target.x).toBe(pet.x + pet.width / 2);
    expect(bottomOf(bubble)).toBeLessThan(pet.y);
  });

  it('shows the latest words, and earlier ones where there is room', () => {
    const team = teamOf(8, { 0: { spokeAt: 1, length: 140 }, 1: { spokeAt: 2, length: 140 } });
    const heardIn = (room) =>
      [...sceneOf(team, room).spots]
        .filter(([, { bubble }]) => bubble)
        .map(([key]) => key)
        .sort();
    expect([heardIn({}), heardIn({ width: 1200, height: 800, zoom: 1.5 })]).toEqual([['1'], ['0', '1']]);
  });

  it('shows the words of one that has no spot, under its name', () => {
    const team = teamOf(3, { 0: { isWaiting: true }, 1: { isWaiting: true }, 2: { spokeAt: 1 } });
    expect(teamScene(team, roomOf({ width: 170, height: 200 })).aside?.key).toBe('2');
  });
});

describe('a pet alone', () => {
  it('always has its whole bubble in view, clear of itself and its companions', () => {
    const soloists = fc.record({ hasBubble: fc.boolean(), hasName: fc.boolean(), subagents: fc.nat(6) });
    fc.assert(
      fc.property(soloists, rooms, fc.integer({ min: 1, max: 180 }), (actor, room, length) => {
        const scene = soloScene({ key: 'a', ...actor }, roomOf(room, { a: length }));
        expectTidy(scene, room);
        expect(scene.spots.get('a').bubble !== undefined).toBe(actor.hasBubble);
        if (room.height >= 200) expect(scene.height).toBe(room.height);
      }),
    );
  });

  it.each([{}, { width: 930, height: 700, zoom: 2 }])(
    'stays where it is when it begins to speak, in %o',
    (room) => {
      const [silent, speaking] = [false, true].map(
        (hasBubble) => soloScene({ key: 'a', hasBubble, subagents: 0 }, roomOf(room)).spots.get('a').pet,
      );
      expect([speaking, speaking.width]).toEqual([silent, 96 * (room.zoom ?? 1)]);
    },
  );
});

it('a ball stays on stage however hard it is thrown, and ends on the ground', () => {
  const speeds = fc.double({ min: -50, max: 50, noNaN: true });
  fc.assert(
    fc.property(speeds, speeds, (x, y) => {
      const way = flight({ x: 200, y: 100 }, { x, y }, { x: 276, y: 200 });
      expect(way.filter((at) => at.x < 0 || at.x > 276 || at.y < 0 || at.y > 200)).toEqual([]);
      expect(way.at(-1).y).toBe(200);
    }),
  );
});
