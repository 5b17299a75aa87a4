import { randomUUID } from 'node:crypto';
import { type ExtensionContext, l10n, window, workspace } from 'vscode';
import { translateWith } from '../pets/base/l10n';
import { thisMachine } from '../pets/base/machine';
import { Signal } from '../pets/base/signal';
import { followJumps, registerCommands } from './commands';
import { welcomeOnce } from './commands/setup/first-run';
import { registerMcpServer } from './install/mcp-registration';
import { AgentsTree } from './views/agents/tree';
import { AlertPacer } from './views/alerts/pacer';
import { showAlert } from './views/alerts/show';
import { registerReviewScheme } from './views/review/scheme';
import { SessionsTree } from './views/sessions/tree';
import { PetViews } from './views/stage/pet-views';
import { showStatusBar } from './views/status-bar';
import { EditorUse } from './window/editor-use';
import type { WindowLink } from './window/link';
import { WindowModel } from './window/model';
import { PushAddress } from './window/push-address';
import { WindowReporter } from './window/report';
import { readSettings, type WindowServices } from './window/services';
import { Setups } from './window/setups';
import { Terminals } from './window/terminals';

let link: WindowLink | undefined;
let isDeactivated = false;

export function activate(context: ExtensionContext): void {
  translateWith((message, ...args) => l10n.t(message, ...args));
  const machine = thisMachine();
  const log = window.createOutputChannel('OpenPets for VS Code', { log: true });
  const model = new WindowModel(randomUUID(), readSettings());
  const terminals = new Terminals();
  const editorUse = new EditorUse();
  const petViews = new PetViews(context.extensionUri, machine, model);
  const pushAddress = new PushAddress(context.secrets, context.globalState);
  const reporter = new WindowReporter({ model, terminals, editorUse, petViews, pushAddress });
  const bundles = context.asAbsolutePath('dist');
  const setupEnv = { machine, bundles, isEditor: true };
  const services: WindowServices = {
    ...setupEnv,
    context,
    setups: new Setups(setupEnv, model),
    log,
    model,
    link: { send: (message) => link?.send(message) },
    terminals,
    editorUse,
    petViews,
    pushAddress,
    sessionsTree: new SessionsTree(model),
    setupChanged: new Signal(),
  };

  context.subscriptions.push(
    log,
    model,
    terminals,
    editorUse,
    petViews,
    pushAddress,
    model.pushRequested.on(async (row) => (await import('./commands/push')).pushWait(services, row)),
    workspace.onDidChangeConfiguration(
      (change) => change.affectsConfiguration('openpets') && model.configure(readSettings()),
    ),
    ...reporter.watch((report) => link?.report(report)),
    ...showStatusBar(model, petViews),
    services.sessionsTree,
    new AlertPacer(model, (row) => showAlert(services, row)),
    ...followJumps(services),
    registerReviewScheme(async (address) =>
      (await import('./views/review/files')).readReviewFile(machine, address),
    ),
    services.setups,
    new AgentsTree(services),
    ...registerCommands(services),
    ...registerMcpServer(services),
  );
  // What touches the disk waits a turn, so that other extensions can start.
  setImmediate(() => {
    void followHome(services);
    void connect(services, reporter).then(() => welcomeOnce(services));
  });
}

async function followHome(services: WindowServices): Promise<void> {
  const { keepHomeCurrent } = await import('./install/runtime-sync');
  const { tickWalkthrough } = await import('./views/walkthrough');
  const { followReview } = await import('./commands/past/follow');
  services.context.subscriptions.push(
    keepHomeCurrent(services),
    tickWalkthrough(services),
    ...followReview(services),
  );
  await (await import('./commands/setup/offer-mod')).offerModOnce(services);
}

async function connect({ machine, model, log }: WindowServices, reporter: WindowReporter): Promise<void> {
  // The link and the hub are in this bundle too, but nothing of theirs has to run during activation.
  const { WindowLink } = await import('./window/link');
  const pastReader = new (await import('./window/past')).PastReader(machine);
  if (isDeactivated) return;
  link = new WindowLink(machine, reporter.current(), {
    onMessage(message) {
      if (message.type === 'view') model.past = pastReader.read(message.view);
      model.hear(message);
    },
    onProblem(problem) {
      if (problem !== model.problem) log.error(problem);
      model.fail(problem);
    },
    log: (message) => log.info(message),
  });
  await link.connect();
}

/** Here rather than among the subscriptions, so that the hub is handed over before anything else is torn down. */
export function deactivate(): void {
  isDeactivated = true;
  link?.dispose();
}
