import type { Socket } from 'node:net';
import { Alarm } from '../../pets/base/alarm';
import { SECOND } from '../../pets/base/clock';
import { errorMessage } from '../../pets/base/errors';
import { fieldsOf, parseJson } from '../../pets/base/json';
import { t } from '../../pets/base/l10n';
import type { Machine } from '../../pets/base/machine';
import { requestLine } from '../../pets/ipc/client';
import { connectLocal, readLines } from '../../pets/ipc/connection';
import { discoveryFile, readDiscovery } from '../../pets/ipc/discovery';
import { MAX_LARGE_MESSAGE_BYTES } from '../../pets/ipc/protocol';
import { Election } from '../hub/election';
import { isAlertWanted, noticeFor, viewMessage } from '../hub/first-link';
import type { Log } from '../hub/hub';
import {
  type HubMessage,
  type HubView,
  hubMessageSchema,
  LINK_VERSION,
  type WindowMessage,
  type WindowReport,
} from '../hub/protocol';
import { HubCheck } from './hub-check';

const RETRY_MS = 10 * SECOND;
const mismatch = (): string =>
  t(
    'Another window runs a version of OpenPets that this one cannot work with. Update both, then reload them.',
  );

const frozen = (): string =>
  t(
    'The window that follows your agents does not answer, so waits may be missed. Reload or close the window that is frozen.',
  );

export interface LinkListener {
  onMessage(message: HubMessage): void;
  /** The cause and the cure. The link keeps trying. */
  onProblem(problem: string): void;
  log: Log;
}

/** A window's connection to the hub. When there is no hub, this window becomes it, and attaches like any other. */
export class WindowLink {
  private readonly election: Election;
  private readonly check: HubCheck;
  private socket: Socket | undefined;
  private isAttached = false;
  /** The last view, while the hub speaks the first version of the link. */
  private firstLinkView: HubView | undefined;
  private handover: unknown;
  private disposed = false;
  private readonly retry = new Alarm(() => void this.connect());

  constructor(
    private readonly machine: Machine,
    private lastReport: WindowReport,
    private readonly listener: LinkListener,
  ) {
    this.election = new Election(machine, {
      attach: () => this.attach(),
      handover: () => this.handover,
      log: listener.log,
    });
    // A report is answered with a view, which ends the problem.
    this.check = new HubCheck(machine, (isFrozen) =>
      isFrozen ? listener.onProblem(frozen()) : this.report(this.lastReport),
    );
  }

  get isHub(): boolean {
    return this.election.hub !== undefined;
  }

  async connect(): Promise<void> {
    try {
      await this.election.run();
    } catch (error) {
      this.fail(errorMessage(error));
    }
  }

  report(report: WindowReport): void {
    if (report.focused && !this.lastReport.focused) void this.election.hub?.reclaimUpstream();
    this.lastReport = report;
    this.send({ type: 'report', report });
  }

  send(message: WindowMessage): void {
    if (this.isAttached) this.socket?.write(`${JSON.stringify(message)}\n`);
    const notice = this.firstLinkView && noticeFor(message, this.firstLinkView);
    if (notice) this.listener.onMessage(notice);
  }

  dispose(): void {
    this.disposed = true;
    this.retry.dispose();
    this.check.stop();
    this.election.dispose();
    this.socket?.destroy();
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
    socket.write(requestLine(discovery, 'window.attach', { linkVersion: LINK_VERSION }));
    readLines(
      socket,
      MAX_LARGE_MESSAGE_BYTES,
      (line) => this.onLine(parseJson(line.toString())),
      () => socket.destroy(),
    );
    if (this.disposed) socket.destroy();
    else if (!this.isHub) this.check.start();
    return true;
  }

  private onLine(value: unknown): void {
    const { ok, type, snapshot } = fieldsOf(value);
    if (ok === true) {
      this.isAttached = true;
      this.send({ type: 'report', report: this.lastReport });
      return;
    }
    const message =
      type === 'snapshot' ? viewMessage(snapshot, this.lastReport) : hubMessageSchema.safeParse(value).data;
    if (message?.type === 'view') {
      this.handover = message.handover;
      this.firstLinkView = type === 'snapshot' ? message.view : undefined;
    }
    if (
      message?.type === 'alert' &&
      this.firstLinkView &&
      !isAlertWanted(this.handover, message.session, this.lastReport)
    )
      return;
    if (message) this.listener.onMessage(message);
    else if (ok === false) this.fail(mismatch());
    else if (type === 'snapshot' || type === 'view') this.listener.onProblem(mismatch());
  }

  private onClose(): void {
    this.isAttached = false;
    this.check.stop();
    this.election.stepDown();
    if (!this.disposed) this.retry.ensureIn(0);
  }

  private fail(problem: string): void {
    if (this.disposed) return;
    this.handover = undefined;
    this.election.stepDown();
    this.listener.onProblem(problem);
    this.retry.setIn(RETRY_MS);
  }
}
