import type { PetArt } from '../appearance';
import { repeat, still } from '../choreography';
import { element, setText } from '../dom';
import { Sprite } from '../sprite';
import { place } from './place';
import { type Box, PET_ASPECT, type Spot } from './scene';

const WALK_MS = 500;

/** Fits a sprite of any shape into a pet's box. */
export function dress(sprite: Sprite, art: PetArt): void {
  sprite.wear(art);
  sprite.node.style.width = `${Math.min(1, (PET_ASPECT * art.sheet.cellWidth) / art.sheet.cellHeight) * 100}%`;
}

interface Companion {
  node: HTMLElement;
  sprite: Sprite;
  playing?: string;
}

/** A session's subagents, as small copies of its pet. They come out from behind it, and go back there. */
export class Companions {
  private readonly count = element('span', 'count');
  readonly node = element('div', 'companions', this.count);
  private readonly present: Companion[] = [];

  constructor() {
    this.node.ariaHidden = 'true';
  }

  show(subagents: number, { pet, companions: boxes }: Spot, art: PetArt, isStill: boolean): void {
    for (const leaving of this.present.splice(boxes.length)) void this.seeOff(leaving, pet, isStill);
    for (const [index, box] of boxes.entries()) {
      const companion = this.present[index] ?? this.welcome(box, pet, isStill);
      place(companion.node, box, pet);
      const wanted = [art.image, isStill].join();
      if (companion.playing === wanted) continue;
      companion.playing = wanted;
      dress(companion.sprite, art);
      companion.sprite.play(isStill ? still(art.sheet, 'working') : repeat(art.sheet, 'running'), true);
    }
    const [first] = boxes;
    setText(this.count, first && subagents > boxes.length ? `×${subagents}` : undefined);
    if (first)
      Object.assign(this.count.style, {
        left: `${pet.width}px`,
        width: `${first.width}px`,
        bottom: `${first.height}px`,
      });
  }

  dispose(): void {
    for (const { sprite } of this.present) sprite.dispose();
  }

  private welcome(box: Box, pet: Box, isStill: boolean): Companion {
    const sprite = new Sprite();
    const companion = { sprite, node: element('span', 'companion', sprite.node) };
    this.present.push(companion);
    this.node.append(companion.node);
    if (!isStill)
      companion.node.animate([{ ...behind(box.x - pet.x, pet), offset: 0 }], {
        duration: WALK_MS,
        easing: 'ease-out',
      });
    return companion;
  }

  private async seeOff({ node, sprite }: Companion, pet: Box, isStill: boolean): Promise<void> {
    sprite.dispose();
    if (!isStill)
      await node.animate([behind(node.offsetLeft, pet)], { duration: WALK_MS, easing: 'ease-in' }).finished;
    node.remove();
  }
}

function behind(left: number, pet: Box): Keyframe {
  return { translate: `${pet.width / 3 - left}px`, opacity: 0, scale: 0.6 };
}
