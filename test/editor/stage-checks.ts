/** Resolves to how often anything in the stage changed, which is when it paints. */
export const changesDuring = (frame, ms) =>
  frame.evaluate(
    (duration) =>
      new Promise((resolve) => {
        let changes = 0;
        new MutationObserver(() => changes++).observe(document.body, {
          subtree: true,
          attributes: true,
          childList: true,
        });
        setTimeout(() => resolve(changes), duration);
      }),
    ms,
  );

/** What overlaps, is out of view or has more text than room, once all have reached their places. */
export const flawsIn = (frame) =>
  frame.evaluate(async () => {
    await Promise.allSettled(document.getAnimations().map(({ finished }) => finished));
    const all = (selector) =>
      [...document.querySelectorAll(selector)].filter((node) => node.checkVisibility());
    const nameOf = (node) => `${node.className} "${node.ariaLabel ?? node.textContent}"`;
    const parts = all('.pet, .bubble, .card, .companion').map((node) => [
      nameOf(node),
      node.getBoundingClientRect(),
    ]);
    const depth = (a, b) => Math.min(a.right - b.left, b.right - a.left, a.bottom - b.top, b.bottom - a.top);
    const isOut = ({ left, top, right, bottom }) =>
      left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
    return [
      ...parts.flatMap(([name, box], index) =>
        parts
          .slice(0, index)
          .flatMap(([other, otherBox]) => (depth(box, otherBox) > 1 ? `${name} is on ${other}` : [])),
      ),
      ...parts.filter(([, box]) => isOut(box)).map(([name]) => `${name} is out of view`),
      ...all('.state')
        .filter((node) => node.scrollWidth > node.clientWidth)
        .map((node) => `${nameOf(node)} is cut`),
      ...all('.words')
        .filter(
          (node) =>
            node.getBoundingClientRect().bottom > node.closest('.bubble').getBoundingClientRect().bottom,
        )
        .map((node) => `${nameOf(node)} is cut`),
    ];
  });
