import { hasElapsed, SECOND } from '../../pets/base/clock';
import { errorCode } from '../../pets/base/errors';
import { type Machine, thisMachine } from '../../pets/base/machine';
import { callHub } from '../../pets/ipc/client';
import { HOOK_DEADLINE_MS } from '../../pets/ipc/protocol';
import type { AgentEvent } from '../sessions/event';

/** Written at the top of a plugin's file by `openpets configure`. */
export interface PluginSettings {
  pet?: string;
  home?: string;
  projectLocal?: boolean;
}

const MAX_QUEUED = 100;
/** Long enough to outlast a reload of the editor's window. */
const KEEP_MS = 30 * SECOND;

export function pluginMachine({ home }: PluginSettings): Machine {
  return { ...thisMachine(), env: { OPENPETS_HOME: home } };
}

/** Sends events in order, in the background. Nothing here throws, makes the agent wait or keeps it alive. */
export class EventSender {
  private queue: { event: AgentEvent; at: number }[] = [];
  private draining: Promise<void> | undefined;
  private retry: NodeJS.Timeout | undefined;

  constructor(private readonly machine: Machine) {}

  send(event: AgentEvent): void {
    if (this.queue.push({ event, at: Date.now() }) > MAX_QUEUED) this.queue.shift();
    void this.drain();
  }

  /** For shutdown: an agent without a UI exits right after its last event. */
  flush(): Promise<void> {
    return new Promise((resolve) => {
      const deadline = setTimeout(resolve, HOOK_DEADLINE_MS);
      void this.drain().then(() => {
        clearTimeout(deadline);
        resolve();
      });
    });
  }

  private drain(): Promise<void> {
    this.draining ??= this.deliverAll().then((isReachable) => {
      this.draining = undefined;
      clearTimeout(this.retry);
      if (this.queue.length > 0)
        this.retry = setTimeout(() => void this.drain(), isReachable ? 0 : SECOND).unref();
    });
    return this.draining;
  }

  private async deliverAll(): Promise<boolean> {
    this.queue = this.queue.filter(({ at }) => !hasElapsed(at, KEEP_MS, Date.now()));
    for (let next = this.queue[0]; next; next = this.queue[0]) {
      try {
        const { commandHash, ...event } = next.event;
        await callHub(
          this.machine,
          'agent.event',
          { ...event, tag: commandHash, pid: process.pid },
          HOOK_DEADLINE_MS,
        );
      } catch (error) {
        if (errorCode(error) !== 'invalid_params') return false;
      }
      if (this.queue[0] === next) this.queue.shift();
    }
    return true;
  }
}

/** A throw in a plugin's handler fails the user's tool, so every handler is wrapped in this. */
export function harmless<Args extends unknown[]>(
  handler: (...args: Args) => unknown,
): (...args: Args) => Promise<void> {
  return async (...args) => {
    try {
      await handler(...args);
    } catch {
      // A pet is never worth an error in the agent.
    }
  };
}
