import { type Fields, fieldsOf, textOf } from '../../../pets/base/json';
import { percentOf } from '../../sessions/context';

/** How full each conversation's context is. Its events tell the tokens and the model, but not that model's limit. */
export class ContextMeter {
  private readonly limits = new Map<string, unknown>();
  private readonly usage = new Map<string, { model?: string; tokens?: number }>();

  learnLimit(model: unknown): void {
    const { providerID, id, limit } = fieldsOf(model);
    this.limits.set(`${providerID}/${id}`, fieldsOf(limit).context);
  }

  lacksLimit(session: unknown): boolean {
    const model = this.usage.get(String(session))?.model;
    return model !== undefined && !this.limits.has(model);
  }

  percentOf(session: string): number | undefined {
    const { model = '', tokens } = this.usage.get(session) ?? {};
    return percentOf(tokens, this.limits.get(model));
  }

  /** Version 1 tells of messages, version 2 of steps. */
  hear(type: string, data: Fields): void {
    const info = fieldsOf(data.info);
    const session = textOf(data.sessionID) ?? textOf(info.sessionID) ?? '';
    const update = (change: { model?: string; tokens?: number }): void =>
      void this.usage.set(session, { ...this.usage.get(session), ...change });
    if (type === 'session.deleted') this.usage.delete(session);
    else if (type === 'session.compacted' || type === 'session.compaction.ended') update({ tokens: 0 });
    else if (type === 'session.step.started')
      update({ model: `${fieldsOf(data.model).providerID}/${fieldsOf(data.model).id}` });
    else if (type === 'session.step.ended') update({ tokens: sumOf(data.tokens) });
    else if (type === 'message.updated' && info.finish && !info.summary)
      update({ model: `${info.providerID}/${info.modelID}`, tokens: sumOf(info.tokens) });
  }
}

function sumOf(tokens: unknown): number {
  const { input, output, reasoning, cache } = fieldsOf(tokens);
  const counts = [input, output, reasoning, fieldsOf(cache).read, fieldsOf(cache).write];
  return counts.reduce<number>((sum, count) => sum + (Number(count) || 0), 0);
}
