import { createHash, timingSafeEqual } from 'node:crypto';
import type { Socket } from 'node:net';

/** From connecting to the end of the request. It is not an idle timer, so a trickle of bytes cannot extend it. */
const REQUEST_DEADLINE_MS = 3000;
const LATE_MS = 500;
const MAX_UNPROVEN = 256;

/** Hashing first makes the lengths equal, so the comparison takes the same time for any guess. */
export function isToken(given: unknown, token: string): boolean {
  const digest = (text: string): Buffer => createHash('sha256').update(text).digest();
  return typeof given === 'string' && timingSafeEqual(digest(given), digest(token));
}

/** Bounds the connections that have not yet made a request. The oldest make way, so that real clients always get in. */
export class ConnectionLimiter {
  private readonly open = new Set<Socket>();
  private readonly unproven = new Map<Socket, NodeJS.Timeout>();

  enter(socket: Socket): void {
    this.open.add(socket);
    this.startClock(socket);
    socket.on('error', () => socket.destroy());
    socket.on('close', () => {
      this.admit(socket);
      this.open.delete(socket);
    });
    const [oldest] = this.unproven.keys();
    if (oldest && this.unproven.size > MAX_UNPROVEN) {
      this.admit(oldest);
      oldest.destroy();
    }
  }

  /** Also used after the answer, for a client that never reads it or never hangs up. */
  startClock(socket: Socket): void {
    this.admit(socket);
    if (socket.destroyed) return;
    const startedAt = performance.now();
    const expire = (): void => {
      // A timer that is late shows that the hub was stalled, and what the client sent in time has not been read yet.
      if (performance.now() - startedAt > REQUEST_DEADLINE_MS + LATE_MS) this.startClock(socket);
      else setImmediate(() => this.unproven.get(socket) === timer && socket.destroy());
    };
    const timer = setTimeout(expire, REQUEST_DEADLINE_MS).unref();
    this.unproven.set(socket, timer);
  }

  admit(socket: Socket): void {
    clearTimeout(this.unproven.get(socket));
    this.unproven.delete(socket);
  }

  closeAll(): void {
    for (const socket of this.open) socket.destroy();
  }
}
