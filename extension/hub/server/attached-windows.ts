import type { Socket } from 'node:net';
import { parseJson } from '../../../pets/base/json';
import { readLines } from '../../../pets/ipc/connection';
import { MAX_LARGE_MESSAGE_BYTES } from '../../../pets/ipc/protocol';
import { lastFocusedFirst } from '../core/placement';
import { type HubMessage, type WindowMessage, type WindowReport, windowMessageSchema } from '../protocol';

/** The hub's end of each window's connection. */
export class AttachedWindows {
  private readonly bySocket = new Map<Socket, WindowReport>();
  private latestSnapshot = '';

  /** Most recently focused first. */
  reports: WindowReport[] = [];

  attach(
    socket: Socket,
    onMessage: (message: WindowMessage, earlier: WindowReport[]) => void,
    onLeave: () => void,
  ): void {
    const onLine = (line: Buffer): void => {
      const message = windowMessageSchema.safeParse(parseJson(line.toString())).data;
      const earlier = this.reports;
      if (message?.type === 'report') this.update(() => this.bySocket.set(socket, message.report));
      if (message) onMessage(message, earlier);
    };
    readLines(socket, MAX_LARGE_MESSAGE_BYTES, onLine, () => socket.destroy());
    socket.on('close', () => {
      this.update(() => this.bySocket.delete(socket));
      onLeave();
    });
  }

  send(windowId: string | undefined, message: HubMessage): void {
    for (const [socket, { id }] of this.bySocket) {
      if (windowId === undefined || id === windowId) socket.write(`${JSON.stringify(message)}\n`);
    }
  }

  /** A window that is behind with its reading gets only the latest snapshot, once it has caught up. */
  broadcast(message: HubMessage & { type: 'snapshot' }): void {
    this.latestSnapshot = `${JSON.stringify(message)}\n`;
    for (const socket of this.bySocket.keys()) {
      if (!socket.writableNeedDrain) socket.write(this.latestSnapshot);
      else if (socket.listenerCount('drain') === 0)
        socket.once('drain', () => socket.write(this.latestSnapshot));
    }
  }

  private update(change: () => void): void {
    change();
    this.reports = lastFocusedFirst([...this.bySocket.values()]);
  }
}
