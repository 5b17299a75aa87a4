import { errorMessage } from '../../../pets/base/errors';
import { fieldsOf } from '../../../pets/base/json';
import { hasFlag } from '../../payloads/flags';
import { EventSender, harmless, type PluginSettings, pluginMachine } from '../../payloads/plugin-sender';
import type { EventBody } from '../../sessions/event';
import { PI_EVENTS, PiTracker } from './events';
import { runSlashCommand } from './slash-command';
import { TypedNames } from './typed-names';

declare const OPENPETS_SETTINGS: PluginSettings;

/** Pi's extension API, as far as we use it. */
interface Pi {
  on(name: string, handler: (event: unknown, context: Context) => Promise<unknown>): void;
  registerCommand(
    name: string,
    command: { description: string; handler(args: string, context: Context): Promise<void> },
  ): void;
}

interface Context {
  cwd: string;
  hasUI: boolean;
  mode?: string;
  isIdle?(): boolean;
  getContextUsage?(): { percent: number | null } | undefined;
  sessionManager: { getSessionId(): string; getSessionName?(): string | undefined };
  ui: {
    notify(message: string, level: 'info' | 'warning'): void;
    getEditorText?(): string;
    onTerminalInput?(listener: () => undefined): unknown;
  };
}

const TRUST_DIALOG_MS = 2000;
/** Pi goes through the whole conversation to measure it. */
const MEASURED_AT = ['session_start', 'turn_end', 'session_compact'];

/** With both a global and a project's copy loaded, the first does the work, with the project's settings. */
const loaded: Record<symbol, PluginSettings | undefined> = globalThis;
const LOADED_KEY = Symbol.for('openpets-editor.pi.1');

function install(pi: Pi): void {
  const first = loaded[LOADED_KEY];
  if (first && first.projectLocal !== OPENPETS_SETTINGS.projectLocal) {
    if (OPENPETS_SETTINGS.projectLocal) first.pet = OPENPETS_SETTINGS.pet;
    return;
  }
  const settings = { ...OPENPETS_SETTINGS };
  loaded[LOADED_KEY] = settings;
  const machine = pluginMachine(settings);
  const sender = new EventSender(machine);
  const tracker = new PiTracker(hasFlag(process.argv, '--session', '--continue', '-c', '--resume', '-r'));
  const names = new TypedNames(process.argv);
  let contextPercent: number | undefined;

  // Pi has no session yet, and does not say whether it will ask. When it does not, one starts within moments.
  let endTrustWait = (): void => undefined;
  const onTrust = harmless((_: unknown, { cwd, hasUI }: Context) => {
    if (!hasUI) return;
    const send = (body: EventBody): void =>
      sender.send({
        ...body,
        agent: 'pi',
        session: `starting-${process.pid}`,
        project: cwd,
        pet: settings.pet,
      });
    const asking = setTimeout(() => {
      send({ kind: 'wait-start', reason: 'question' });
      endTrustWait = () => {
        send({ kind: 'session-end' });
        endTrustWait = () => undefined;
      };
    }, TRUST_DIALOG_MS).unref();
    endTrustWait = () => clearTimeout(asking);
  });
  // Pi warns of a handler that gives no answer. This one leaves the decision to the user.
  pi.on('project_trust', (event, context) => onTrust(event, context).then(() => ({ trusted: 'undecided' })));

  for (const name of PI_EVENTS) {
    pi.on(
      name,
      harmless(async (event: unknown, context: Context) => {
        endTrustWait();
        const session = context.sessionManager.getSessionId();
        if (MEASURED_AT.includes(name)) contextPercent = context.getContextUsage?.()?.percent ?? 0;
        for (const body of tracker.translate(name, fieldsOf(event), context.isIdle?.() ?? true))
          sender.send({
            ...body,
            agent: 'pi',
            session,
            turn: tracker.turn,
            project: context.cwd,
            pet: settings.pet,
            name: names.usersOwn(context.sessionManager.getSessionName?.()),
            contextPercent,
            isHeadless: context.mode === 'print' || context.mode === 'json' || undefined,
          });
        if (name === 'session_start' && context.hasUI) watchEditor(context.ui, names);
        if (name !== 'session_shutdown') return;
        loaded[LOADED_KEY] = undefined;
        await sender.flush();
      }),
    );
  }

  pi.registerCommand('openpets', {
    description: 'Talk to your OpenPets pet: status, test, react, say, help',
    handler: harmless(async (args: string, { hasUI, ui }: Context) => {
      const tell = (text: string, level: 'info' | 'warning'): void =>
        hasUI ? ui.notify(text, level) : console.log(text);
      await runSlashCommand(machine, settings.pet, args).then(
        (text) => tell(text, 'info'),
        (error: unknown) => tell(errorMessage(error), 'warning'),
      );
    }),
  });
}

/** Pi drops the listener with the session. One that gives nothing back leaves each key as it is. */
function watchEditor(ui: Context['ui'], names: TypedNames): void {
  const look = harmless(() => names.noteDraft(ui.getEditorText?.() ?? ''));
  ui.onTerminalInput?.(() => void look());
}

/** An extension that throws while loading stops Pi from starting. */
export default harmless(install);
