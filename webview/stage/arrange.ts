import { drawRow } from './row-spots';
import { MARGIN, type Room, type Scene, sum } from './scene';
import { BUBBLE_EMS, GAP, heightOf, type LineUp, type Look, rowsOf } from './team-rows';

/** Sets a team's rows out on the ground, one behind the other. Undefined when they do not fit. */
export function arrange(lineUp: LineUp, look: Look, room: Room): Scene | undefined {
  const rows = rowsOf(lineUp, look, room);
  if (!rows || sum(rows.map(heightOf)) > room.height - 2 * MARGIN) return undefined;
  const drawn = rows.map((cells, index) => {
    const lean = index % 2 === 0 ? -1 : 1;
    return drawRow(cells, cells.length === rows[index - lean]?.length ? lean : 0, lineUp.heard, look, room);
  });
  if (!drawn.every((row) => row !== undefined)) return undefined;
  const unseen = lineUp.heard.find((mate) => !lineUp.shown.includes(mate));
  const asideSize =
    unseen &&
    room.measureBubble(unseen.key, Math.min(room.width - 2 * MARGIN, BUBBLE_EMS.most * room.em), {
      ...look,
      isAside: true,
    });
  const speech =
    sum(drawn.map(({ speechHeight }) => speechHeight)) + (asideSize ? asideSize.height + GAP : 0);
  const free = room.height - 2 * MARGIN - sum(drawn.map(({ height }) => height));
  if (free < Math.max(speech, look.spareHeight)) return undefined;

  // What is left goes between the rows, so that speech finds room there, and then under them in a large view.
  const between = Math.min(free / (rows.length + 1), 3.5 * room.em);
  const gaps = drawn.map(({ speechHeight }, index) => (index > 0 ? Math.max(0, between - speechHeight) : 0));
  const squeeze = Math.min(1, (free - speech) / (sum(gaps) || 1));
  const under = Math.min(
    room.zoom > 1 ? (free - between * rows.length) * 0.42 : free * 0.06,
    free - speech - sum(gaps) * squeeze,
  );
  const scene: Scene = { spots: new Map(), horizon: 0, height: room.height };
  let bottom = room.height - MARGIN - under;
  for (const [index, row] of [...drawn.entries()].reverse()) {
    row.putOn(scene, Math.floor(bottom));
    bottom -= row.height + row.speechHeight + (gaps[index] ?? 0) * squeeze;
  }
  const feet = [...scene.spots.values()].map(({ pet }) => pet.y + pet.height * 0.6);
  return {
    ...scene,
    horizon: Math.min(room.height * 0.8, ...feet),
    aside: unseen &&
      asideSize && {
        ...asideSize,
        key: unseen.key,
        x: (room.width - asideSize.width) / 2,
        y: MARGIN,
        isTight: look.isTight,
      },
  };
}
