import { SECOND } from '../../../pets/base/clock';
import { type Fields, fieldsOf, textOf } from '../../../pets/base/json';
import { OpenCodeTracker } from '../../payloads/opencode-dialect/tracker';
import { type Outcome, STOP_HOLD_MS } from '../../sessions/event';

/** Kilo's names for the requests that it makes beside a turn. */
const ASIDES = ['title', 'summary', 'compaction'];
const PLAN_QUESTION = 'plan.followup.question';
const QUEUE_HOLD_MS = 3 * SECOND;

/**
 * Kilo goes idle between queued prompts, and goes back to work with no prompt for a suggestion, a plan or a goal. So a
 * request to the model is what makes a turn.
 */
export class KiloTracker extends OpenCodeTracker {
  /** By session: its latest prompt, until the model gets it. */
  private readonly unsentPrompts = new Map<string, unknown>();
  /** The sessions whose present turn has reached the model. */
  private readonly reachedModel = new Set<string>();

  promptStored(id: unknown, message: unknown): void {
    if (typeof id === 'string') this.unsentPrompts.set(id, message);
  }

  modelAsked({ sessionID: id, agent, message }: Fields): void {
    if (typeof id !== 'string' || ASIDES.includes(String(agent))) return;
    const conversation = this.conversation(id);
    if (!conversation.turn) return;
    if (this.unsentPrompts.get(id) === fieldsOf(message).id) this.unsentPrompts.delete(id);
    this.reachedModel.add(id);
    // Until now it looked like a compaction.
    if (!conversation.prompted && !conversation.parent) conversation.turn = undefined;
    this.begin(id, true);
  }

  override bus(type: unknown, data: Fields, folder?: string): void {
    const id = textOf(data.sessionID) ?? '';
    const isBusy = type === 'session.status' && fieldsOf(data.status).type === 'busy';
    if (isBusy && this.unsentPrompts.has(id)) this.prompted(id);
    super.bus(type, data, folder);
    if (type === 'session.idle' || type === 'session.deleted') this.reachedModel.delete(id);
    if (type === 'session.deleted') this.unsentPrompts.delete(id);
    if (type === 'session.drain.interrupted' && this.knows(id)) this.interrupted(id);
  }

  protected override isAboutPlan(_id: string, { questions }: Fields): boolean {
    return Array.isArray(questions) && fieldsOf(questions[0]).questionKey === PLAN_QUESTION;
  }

  protected override quietEnd(id: string): { outcome: Outcome; holdMs: number } {
    return {
      outcome: this.reachedModel.has(id) ? 'success' : 'interrupted',
      holdMs: this.unsentPrompts.has(id) ? QUEUE_HOLD_MS : STOP_HOLD_MS,
    };
  }

  /** Esc between two requests gives no error. This comes just after the "idle", while the hub still holds that stop. */
  private interrupted(id: string): void {
    const conversation = this.conversation(id);
    this.unsentPrompts.delete(id);
    if (conversation.turn) conversation.outcome = 'interrupted';
    if (conversation.turn || conversation.parent) return;
    // Under the turn's id it would pass for a repeat of its end.
    conversation.lastTurn = undefined;
    this.report(id, { kind: 'turn-end', outcome: 'interrupted' });
  }
}
