import { post } from './editor';
import type { CardDetails } from './messages';

const RETRY_MS = 1500;

/** Asks the extension for each card's text and picture, once. What fails is tried a second time, and never kept. */
export class DetailsCache {
  private readonly known = new Map<string, Promise<CardDetails>>();
  private readonly awaited = new Map<string, (details: CardDetails) => void>();

  async get(id: string): Promise<CardDetails> {
    const pending = this.known.get(id) ?? this.askTwice(id);
    this.known.set(id, pending);
    const details = await pending;
    if (details.hasFailed && this.known.get(id) === pending) this.forget(id);
    return details;
  }

  forget(id: string): void {
    this.known.delete(id);
  }

  receive(details: CardDetails): void {
    this.awaited.get(details.id)?.(details);
  }

  private async askTwice(id: string): Promise<CardDetails> {
    const details = await this.ask(id);
    if (!details.hasFailed) return details;
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    return this.ask(id);
  }

  private ask(id: string): Promise<CardDetails> {
    return new Promise((resolve) => {
      this.awaited.set(id, resolve);
      post({ type: 'card', id });
    });
  }
}
