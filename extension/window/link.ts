import type { Socket } from 'node:net';
import path from 'node:path';
import { Alarm } from '../../pets/base/alarm';
import { SECOND } from '../../pets/base/clock';
import { errorCode, errorMessage } from '../../pets/base/errors';
import { fieldsOf, parseJson } from '../../pets/base/json';
import { t } from '../../pets/base/l10n';
import { withLock } from '../../pets/base/lock';
import { type Machine, openPetsHome, runFolder } from '../../pets/base/machine';
import { requestLine } from '../../pets/ipc/client';
import { connectLocal, readLines } from '../../pets/ipc/connection';
import { discoveryFile, readDiscovery } from '../../pets/ipc/discovery';
import { MAX_LARGE_MESSAGE_BYTES } from '../../pets/ipc/protocol';
import type { HubState } from '../hub/core/state';
import { Hub, type Log } from '../hub/hub';
import { type HubMessage, hubMessageSchema, type WindowMessage, type WindowReport } from '../hub/protocol';
import { ensurePrivateFolder } from '../hub/server/endpoints';

const RETRY_MS = 10 * SECOND;
const mismatch = (): string =>
  t(
    'Another window runs a version of OpenPets that this one cannot work with. Update both, then reload them.',
  );

export interface LinkListener {
  onMessage(message: HubMessage): void;
  /** The cause and the cure. The link keeps trying. */
  onProblem(problem: string): void;
  log: Log;
}

/** A window's connection to the hub. When there is no hub, this window becomes it, and attaches like any other. */
export class WindowLink {
  private hub: Hub | undefined;
  private socket: Socket | undefined;
  private isAttached = false;
  private lastState: HubState | undefined;
  private disposed = false;
  private readonly retry = new Alarm(() => void this.connect());

  constructor(
    private readonly machine: Machine,
    private lastReport: WindowReport,
    private readonly listener: LinkListener,
  ) {}

  get isHub(): boolean {
    return this.hub !== undefined;
  }

  async connect(): Promise<void> {
    try {
      if (await this.attach()) return;
      ensurePrivateFolder(runFolder(this.machine));
      await withLock(path.join(runFolder(this.machine), 'election'), () => this.elect());
    } catch (error) {
      const isDiskTrouble = /^E[A-Z]+$/.test(errorCode(error) ?? '');
      const cure = t('Check that {0} can be written and that the disk has room.', openPetsHome(this.machine));
      this.fail(isDiskTrouble ? `${errorMessage(error)} ${cure}` : errorMessage(error));
    }
  }

  report(report: WindowReport): void {
    if (report.focused && !this.lastReport.focused) void this.hub?.reclaimUpstream();
    this.lastReport = report;
    this.send({ type: 'report', report });
  }

  send(message: WindowMessage): void {
    if (this.isAttached) this.socket?.write(`${JSON.stringify(message)}\n`);
  }

  dispose(): void {
    this.disposed = true;
    this.retry.dispose();
    this.hub?.dispose();
    this.socket?.destroy();
  }

  private async elect(): Promise<void> {
    // Another window may have won while this one waited for the lock.
    if (this.disposed || (await this.attach())) return;
    this.hub = await Hub.start(this.machine, this.lastState, this.listener.log);
    this.listener.log('This window is the hub.');
    if (this.disposed) this.hub.dispose();
    else if (!(await this.attach()))
      throw new Error(t('The hub could not be reached after it started. Reload the window.'));
  }

  private async attach(): Promise<boolean> {
    const discovery = readDiscovery(discoveryFile(this.machine));
    if (!discovery || this.disposed) return this.disposed;
    const socket = await new Promise<Socket>((resolve, reject) => {
      const connecting: Socket = connectLocal(discovery.endpoint)
        .on('connect', () => resolve(connecting))
        .on('error', reject);
    }).catch(() => undefined);
    if (!socket) return false;
    this.socket = socket;
    socket.on('close', () => this.onClose());
    socket.write(requestLine(discovery, 'window.attach', {}));
    readLines(
      socket,
      MAX_LARGE_MESSAGE_BYTES,
      (line) => this.onLine(parseJson(line.toString())),
      () => socket.destroy(),
    );
    if (this.disposed) socket.destroy();
    return true;
  }

  private onLine(value: unknown): void {
    const { ok, type } = fieldsOf(value);
    if (ok === true) {
      this.isAttached = true;
      this.send({ type: 'report', report: this.lastReport });
      return;
    }
    const message = hubMessageSchema.safeParse(value).data;
    if (message?.type === 'snapshot') this.lastState = message.snapshot.state;
    if (message) this.listener.onMessage(message);
    else if (ok === false) this.fail(mismatch());
    else if (type === 'snapshot') this.listener.onProblem(mismatch());
  }

  private onClose(): void {
    this.isAttached = false;
    this.hub?.dispose();
    this.hub = undefined;
    if (!this.disposed) this.retry.ensureIn(0);
  }

  private fail(problem: string): void {
    if (this.disposed) return;
    this.lastState = undefined;
    this.hub?.dispose();
    this.hub = undefined;
    this.listener.onProblem(problem);
    this.retry.setIn(RETRY_MS);
  }
}
