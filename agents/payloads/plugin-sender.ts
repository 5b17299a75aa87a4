import { randomInt } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { errorCode } from '../../pets/base/errors';
import { type Machine, thisMachine } from '../../pets/base/machine';
import { callHub } from '../../pets/ipc/client';
import { HOOK_DEADLINE_MS } from '../../pets/ipc/protocol';
import { inboxFolder, isStillOpen } from '../inbox/folder';
import { type Entry, leaveEntry } from '../inbox/leave';
import type { AgentEvent } from '../sessions/event';
import { shortId } from '../sessions/short-id';
import { tmuxSocketOf } from './tmux-socket';

/** Written at the top of a plugin's file by `openpets configure`. */
export interface PluginSettings {
  pet?: string;
  home?: string;
  projectLocal?: boolean;
}

export function pluginMachine({ home }: PluginSettings): Machine {
  return { ...thisMachine(), env: { OPENPETS_HOME: home } };
}

/** Sends events in order, in the background. What no hub takes goes to the inbox. Nothing here throws. */
export class EventSender {
  private readonly queue: Entry[] = [];
  private draining: Promise<void> | undefined;
  private deliveries = randomInt(2 ** 40);

  constructor(private readonly machine: Machine) {}

  send({ session, turn, call, child, ...rest }: AgentEvent): void {
    this.deliveries += 1;
    // The hub would shorten them too, but a request has a limit.
    const ids = {
      session: shortId(session),
      turn: turn && shortId(turn),
      call: call && shortId(call),
      child: child && shortId(child),
    };
    const event = { ...rest, ...ids, pid: process.pid, tmuxSocket: tmuxSocketOf(process.env) };
    this.queue.push({ at: Date.now(), delivery: String(this.deliveries), event });
    this.draining ??= this.drain();
  }

  /** For shutdown: an agent without a UI exits right after its last event. */
  async flush(): Promise<void> {
    await Promise.race([this.draining, sleep(HOOK_DEADLINE_MS, undefined, { ref: false })]);
    this.leaveAll();
  }

  private async drain(): Promise<void> {
    for (let next = this.queue[0]; next; next = this.queue[0]) {
      if (!(await this.deliver(next))) this.leaveAll();
      else if (this.queue[0] === next) this.queue.shift();
    }
    this.draining = undefined;
  }

  private deliver({ event: { commandHash, ...event }, delivery }: Entry): Promise<boolean> {
    return callHub(
      this.machine,
      'agent.event',
      { ...event, tag: commandHash, delivery },
      HOOK_DEADLINE_MS,
    ).then(
      () => true,
      (error: unknown) => {
        if (errorCode(error) === 'response_timeout') this.dateFollowersNow();
        return errorCode(error) === 'invalid_params';
      },
    );
  }

  /**
   * The hub may have taken the first event while the agent was too busy to hear so. It dates that one by its arrival,
   * and would pass over those behind it as older news.
   */
  private dateFollowersNow(): void {
    for (const entry of this.queue.slice(1)) entry.at = Date.now();
  }

  private leaveAll(): void {
    const entries = this.queue.splice(0);
    try {
      const folder = inboxFolder(this.machine);
      if (entries.length > 0 && isStillOpen(folder)) for (const entry of entries) leaveEntry(folder, entry);
    } catch {
      // A full disk is not worth an error in the agent.
    }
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
