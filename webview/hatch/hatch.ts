import { knownOf } from '../../pets/base/json';
import { FIELDS } from '../../pets/hatch/recipe';
import { nameProblem } from '../../pets/store/names';
import { button, element, setText } from '../dom';
import { isMotionReduced, onMotionChange } from '../motion';
import { type Draft, draftOf, nameOf, randomRecipe, SHOWN_POSES, withRecipe } from './draft';
import type { Attempt, FromHatch, ToHatch } from './messages';
import { Nest } from './nest';
import { Picker, withPick } from './picker';
import { Radios } from './radios';

const editor = acquireVsCodeApi();
const post = (message: FromHatch): void => editor.postMessage(message);

class HatchPage {
  private draft = draftOf(editor.getState());
  /** From the hatching to the next change. */
  private isCelebrating = false;
  private readonly nest = new Nest();
  private readonly name = element('input');
  private readonly status = element('p', 'status');
  private readonly pickers: Picker[];
  private readonly poses: Radios;
  /** One button for both steps, so that the focus is already on the second. */
  private readonly proceed = button('', () => this.takeNextStep(), 'action primary');
  private readonly shuffle: HTMLButtonElement;
  private readonly export: HTMLButtonElement;

  constructor(private page: ToHatch) {
    const { text } = page;
    this.pickers = FIELDS.map(
      (field) =>
        new Picker(field, text.words, (value) =>
          this.change(withRecipe(this.draft, withPick(this.draft.recipe, field, value))),
        ),
    );
    const poses = SHOWN_POSES.map((value) => ({ value, label: text.reactions[value] }));
    this.poses = new Radios('pose', text.pose, poses, (value) =>
      this.change({ pose: knownOf(SHOWN_POSES, value) ?? 'idle' }),
    );
    this.poses.node.className = 'poses';
    this.shuffle = button(text.shuffle, () => this.reshuffle());
    this.export = button(text.export, () => post({ type: 'export' }), 'action small');
    this.status.role = 'status';
    this.status.id = 'status';
    Object.assign(this.name, { type: 'text', spellcheck: false, autocomplete: 'off', dir: 'auto' });
    this.name.setAttribute('aria-describedby', this.status.id);
    this.name.addEventListener('input', () => this.change({ typedName: this.name.value }));
    this.name.addEventListener('keydown', ({ key, isComposing }) => {
      if (key === 'Enter' && !isComposing) this.hatch();
    });
    const pet = element(
      'div',
      'pet',
      this.nest.node,
      this.poses.node,
      element('label', 'name', element('span', '', text.name), this.name),
      this.nest.description,
      element('div', 'actions', this.shuffle, this.proceed),
      element('div', 'result', this.status, this.export),
    );
    const header = element('header', '', element('h1', '', document.title), element('p', '', text.intro));
    const pickers = element('div', 'pickers', ...this.pickers.map(({ node }) => node));
    document.body.append(element('main', '', header, pet, pickers));
    onMotionChange(() => this.draw());
    this.change({});
    this.drawPickers();
  }

  update(page: ToHatch): void {
    const wasHatching = this.attempt?.phase === 'hatching';
    this.page = page;
    this.isCelebrating ||= wasHatching && this.attempt?.phase === 'hatched';
    this.draw();
  }

  /** What became of this very pet. Any change makes it another. */
  private get attempt(): Attempt | undefined {
    const { attempt } = this.page;
    const isSame =
      attempt?.recipe.name === nameOf(this.draft).trim() &&
      FIELDS.every((field) => attempt.recipe[field] === this.draft.recipe[field]);
    return isSame ? attempt : undefined;
  }

  private get isOut(): boolean {
    return this.attempt?.phase === 'hatched' || this.attempt?.phase === 'default';
  }

  private change(change: Partial<Draft>): void {
    this.draft = { ...this.draft, ...change };
    this.isCelebrating = false;
    editor.setState(this.draft);
    this.draw();
    if (change.recipe) this.drawPickers();
  }

  private reshuffle(): void {
    // A name that has gone to a hatched pet is not handed on to the next.
    const typedName = (!this.isOut && this.draft.typedName) || undefined;
    this.change({ recipe: randomRecipe(), typedName, parts: undefined });
  }

  private hatch(): void {
    const name = nameOf(this.draft);
    if (nameProblem(name)) this.name.focus();
    else post({ type: 'hatch', recipe: { ...this.draft.recipe, name } });
  }

  private takeNextStep(): void {
    const phase = this.attempt?.phase;
    if (phase === 'hatched') post({ type: 'make-default' });
    else if (phase !== 'default') this.hatch();
  }

  private drawPickers(): void {
    for (const picker of this.pickers) picker.show(this.draft.recipe);
  }

  private draw(): void {
    const pose = this.isCelebrating ? 'success' : this.draft.pose;
    const { text, motion } = this.page;
    const { phase, message } = this.attempt ?? {};
    const name = nameOf(this.draft);
    const isBadName = nameProblem(name) !== undefined;
    this.nest.show(this.draft.recipe, pose, phase, isMotionReduced(motion));
    this.poses.show(pose);
    if (this.name.value !== name) this.name.value = name;
    this.name.ariaInvalid = String(isBadName);
    setText(this.proceed, this.isOut ? text.makeDefault : text.hatch);
    this.proceed.ariaDisabled = String(phase === 'hatching' || phase === 'default');
    this.export.hidden = !this.isOut;
    // It stays in the page while empty, or a screen reader would miss its first words.
    const status = isBadName ? text.nameRule : (message ?? '');
    if (this.status.textContent !== status) this.status.textContent = status;
    this.status.classList.toggle('problem', isBadName || phase === 'failed');
  }
}

let hatchPage: HatchPage | undefined;

window.addEventListener('message', ({ data }: MessageEvent<ToHatch>) => {
  hatchPage ??= new HatchPage(data);
  hatchPage.update(data);
});
post({ type: 'ready' });
