import { randomBytes } from 'node:crypto';
import { existsSync, rmSync } from 'node:fs';
import path from 'node:path';
import { inboxFolder, keepOpen, openSince } from '../../agents/inbox/folder';
import { CURL_CONFIG_NAME, curlConfig } from '../../agents/launcher/hook-wire';
import { HOOK_ENVIRONMENT } from '../../agents/registry';
import { Alarm } from '../../pets/base/alarm';
import type { Disposable } from '../../pets/base/disposable';
import { errorCode } from '../../pets/base/errors';
import { watchFolder } from '../../pets/base/folder-watch';
import { mayBeHeldOpen, onceReleased } from '../../pets/base/held-open';
import { type Machine, runFolder } from '../../pets/base/machine';
import { writePrivateFile } from '../../pets/base/private-file';
import { VERSION } from '../../pets/base/version';
import { discoveryFile, readDiscovery } from '../../pets/ipc/discovery';
import { PROTOCOL, PROTOCOL_VERSION } from '../../pets/ipc/protocol';
import { restore } from './core/restore';
import { pastTurnsOrNone } from './history-keeper';
import { followSessions } from './inbox/following';
import { Inbox } from './inbox/inbox';
import { fromSaved } from './saved-state';
import { ConnectionLimiter } from './server/connection-limiter';
import { type Endpoints, listen, newEndpoints } from './server/endpoints';
import { createHookServer } from './server/hook-server';
import { createIpcServer } from './server/ipc-server';
import { methodHandlers } from './server/methods';
import { UpstreamDiscovery, upstreamDiscoveryFiles } from './server/upstream-discovery';
import { readStateFile, writeStateFile } from './state-file';
import { HubStore } from './store';

const SAVE_DELAY_MS = 250;
const TRIES_TO_SAVE = 8;

export type Log = (message: string) => void;

/** The sockets, the files that lead to them, and the store behind them. */
export class Hub implements Disposable {
  private readonly token = randomBytes(32).toString('base64url');
  private readonly saving = new Alarm(() => this.save());
  private readonly owned: Disposable[] = [this.saving];
  private readonly store: HubStore;
  private readonly inbox: Inbox;
  private upstream: UpstreamDiscovery[] = [];
  private failedSaves = 0;

  private constructor(
    private readonly machine: Machine,
    handover: unknown,
    private readonly log: Log,
  ) {
    const folder = inboxFolder(machine);
    const sources = {
      stored: readStateFile(machine),
      handedOver: fromSaved(handover),
      inboxOpenSince: openSince(folder),
      pastTurns: pastTurnsOrNone(machine),
    };
    this.store = new HubStore(machine, restore(sources, Date.now()));
    this.save();
    this.inbox = new Inbox(folder, { apply: (input) => this.store.apply(input), save: () => this.save() });
    this.owned.push(
      this.store,
      this.inbox,
      this.store.saveRequested.on(() => this.save()),
      this.store.probing.on(() => this.inbox.poll()),
      this.store.published.on(() => this.saving.ensureIn(SAVE_DELAY_MS)),
    );
    this.inbox.drain();
    // Only now may time pass and probes be asked: they must see what happened meanwhile.
    void this.store.apply({ type: 'tick' });
  }

  /** The caller holds the election lock. */
  static async start(machine: Machine, handover: unknown, log: Log): Promise<Hub> {
    const endpoints = newEndpoints(machine);
    const hub = new Hub(machine, handover, log);
    try {
      await hub.serve(endpoints);
      await hub.publish(endpoints);
      hub.inbox.drain();
      return hub;
    } catch (error) {
      hub.dispose();
      throw error;
    }
  }

  /** A desktop app that crashed leaves its file behind, and no watcher tells of that. */
  reclaimUpstream(): Promise<unknown> {
    return Promise.all(this.upstream.map((file) => file.claim()));
  }

  /** The files go before the sockets, so that the windows which then take over find nothing of ours. */
  dispose(): void {
    if (this.owned.length > 0 && this.isPublished()) this.save();
    for (const resource of this.owned.splice(0).reverse()) {
      try {
        resource.dispose();
      } catch (error) {
        this.log(`Could not clean up after the hub (${errorCode(error)}).`);
      }
    }
  }

  private async serve(endpoints: Endpoints): Promise<void> {
    const { store, inbox, token } = this;
    const limiter = new ConnectionLimiter();
    const ipc = createIpcServer(
      token,
      methodHandlers(this.machine, store, inbox),
      limiter,
      (socket, linkVersion) => store.windows.attach(socket, linkVersion),
    );
    const hooks = createHookServer(token, limiter, inbox);
    this.owned.push({
      dispose() {
        ipc.close();
        hooks.close();
        limiter.closeAll();
      },
    });
    await Promise.all([listen(ipc, endpoints.ipc), listen(hooks, endpoints.hook)]);
  }

  private async publish({ ipc, hook, folder }: Endpoints): Promise<void> {
    const { machine, token } = this;
    const discovery = {
      protocol: PROTOCOL,
      protocolVersion: PROTOCOL_VERSION,
      endpoint: ipc,
      token,
      appVersion: VERSION,
      pid: process.pid,
      platform: machine.platform,
    };
    const files = new Map([
      [path.join(runFolder(machine), CURL_CONFIG_NAME), curlConfig(hook, token)],
      [
        discoveryFile(machine),
        JSON.stringify({ ...discovery, hookEndpoint: hook, hookEnvironment: HOOK_ENVIRONMENT }),
      ],
    ]);
    for (const [file, content] of files) await onceReleased(() => writePrivateFile(file, content));
    this.owned.push({
      dispose: () => this.isPublished() && [...files.keys()].map((file) => rmSync(file, { force: true })),
    });

    // When a cleaner sweeps our files away, stepping down makes the windows elect a hub that can be found again.
    const needed = [...files.keys(), ...(folder ? [ipc, hook] : [])];
    const check = (name: string): void => {
      if (name.startsWith('state.json') || (needed.every((file) => existsSync(file)) && this.isPublished()))
        return;
      this.log("The hub's files are gone; it starts again.");
      this.dispose();
    };
    for (const watched of [runFolder(machine), ...(folder ? [folder] : [])])
      this.owned.push(watchFolder(watched, check));

    this.upstream = upstreamDiscoveryFiles(machine).map(
      (file) => new UpstreamDiscovery(file, token, JSON.stringify(discovery)),
    );
    this.owned.push(...this.upstream);
    await this.reclaimUpstream();
  }

  private isPublished(): boolean {
    return readDiscovery(discoveryFile(this.machine))?.token === this.token;
  }

  private save(): void {
    try {
      const folder = inboxFolder(this.machine);
      keepOpen(folder);
      followSessions(folder, this.store.state.sessions);
      writeStateFile(this.machine, this.store.state);
      this.failedSaves = 0;
    } catch (error) {
      this.failedSaves += 1;
      const triesLeft = (mayBeHeldOpen(error) ? TRIES_TO_SAVE : 1) - this.failedSaves;
      if (triesLeft > 0) this.saving.ensureIn(SAVE_DELAY_MS);
      else if (triesLeft === 0)
        this.log(`Sessions cannot be saved (${errorCode(error)}), so a reload will forget them.`);
    }
  }
}
