import type { Socket } from 'node:net';
import { parseJson } from '../../../pets/base/json';
import { readLines } from '../../../pets/ipc/connection';
import { MAX_LARGE_MESSAGE_BYTES } from '../../../pets/ipc/protocol';
import type { Input } from '../core/io';
import { type Notice, windowMessageSchema } from '../protocol';

interface Attached {
  id: string;
  linkVersion: number;
  /** The latest view, while the window is behind with its reading. */
  unsent?: string;
}

const lineOf = (message: object): string => `${JSON.stringify(message)}\n`;

/** The hub's end of each window's connection. A window counts from its first report. */
export class AttachedWindows {
  private readonly bySocket = new Map<Socket, Attached>();

  constructor(private readonly apply: (input: Input) => void) {}

  attach(socket: Socket, linkVersion: number): void {
    const onLine = (line: Buffer): void => {
      const message = windowMessageSchema.safeParse(parseJson(line.toString())).data;
      if (message?.type === 'report') this.bySocket.set(socket, { id: message.report.id, linkVersion });
      if (message) this.apply(message);
    };
    readLines(socket, MAX_LARGE_MESSAGE_BYTES, onLine, () => socket.destroy());
    socket.on('drain', () => this.catchUp(socket));
    socket.on('close', () => {
      const window = this.bySocket.get(socket)?.id;
      this.bySocket.delete(socket);
      const hasReconnected = [...this.bySocket.values()].some(({ id }) => id === window);
      if (window !== undefined && !hasReconnected) this.apply({ type: 'window-left', window });
    });
  }

  send(windowId: string | undefined, notice: Notice): void {
    for (const [socket, { id }] of this.bySocket) {
      if (windowId === undefined || id === windowId) socket.write(lineOf(notice));
    }
  }

  /** A window that is behind with its reading gets only the latest, once it has caught up. */
  broadcast(messageFor: (linkVersion: number) => object): void {
    const lines = new Map<number, string>();
    for (const [socket, window] of this.bySocket) {
      window.unsent = lines.get(window.linkVersion) ?? lineOf(messageFor(window.linkVersion));
      lines.set(window.linkVersion, window.unsent);
      if (!socket.writableNeedDrain) this.catchUp(socket);
    }
  }

  private catchUp(socket: Socket): void {
    const window = this.bySocket.get(socket);
    if (!window?.unsent) return;
    socket.write(window.unsent);
    window.unsent = undefined;
  }
}
