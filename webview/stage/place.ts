import type { Box, Point } from './scene';

const CORNER: Point = { x: 0, y: 0 };

/** Puts a node at its box, or hides it. `origin` is where its parent stands. */
export function place(node: HTMLElement, box: Box | undefined, origin = CORNER): void {
  node.hidden = !box;
  if (!box) return;
  Object.assign(node.style, {
    left: `${Math.round(box.x - origin.x)}px`,
    top: `${Math.round(box.y - origin.y)}px`,
    width: `${box.width}px`,
    height: `${box.height}px`,
  });
}
