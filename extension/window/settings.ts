import { knownOf } from '../../pets/base/json';
import type { Motion } from '../../webview/appearance';
import type { PetSize } from '../../webview/stage/messages';
import { DEFAULT_MIN_TURN_SECONDS } from '../hub/protocol';

/** The settings under `openpets.`, by their names there. */
export interface Settings {
  paused: boolean;
  speech: boolean;
  stage: (typeof STAGES)[number];
  size: PetSize;
  motion: Motion;
  'alerts.toast': boolean;
  'alerts.sound': boolean;
  'alerts.osNotification': boolean;
  'alerts.minTurnSeconds': number;
  'alerts.pushAfterSeconds': number;
  'history.enabled': boolean;
  'review.enabled': boolean;
  'catalog.enabled': boolean;
  agentCommands: Record<string, string>;
}

const DEFAULT_PUSH_AFTER_SECONDS = 120;
/** A request that another hook answers at once is gone by then. */
const MIN_PUSH_AFTER_SECONDS = 3;

const STAGES = ['each', 'one'] as const;
export const SIZES: PetSize[] = ['small', 'medium', 'large'];
export const MOTIONS: Motion[] = ['system', 'full', 'reduced'];

/** A settings file can hold anything; a value of the wrong kind counts as the default. */
export function parseSettings(get: (name: string) => unknown): Settings {
  const seconds = get('alerts.minTurnSeconds');
  const pushAfter = get('alerts.pushAfterSeconds');
  const commands = Object.entries(get('agentCommands') ?? {});
  return {
    paused: get('paused') === true,
    speech: get('speech') !== false,
    stage: knownOf(STAGES, get('stage')) ?? 'each',
    size: knownOf(SIZES, get('size')) ?? 'medium',
    motion: knownOf(MOTIONS, get('motion')) ?? 'system',
    'alerts.toast': get('alerts.toast') !== false,
    'alerts.sound': get('alerts.sound') === true,
    'alerts.osNotification': get('alerts.osNotification') === true,
    'alerts.minTurnSeconds': typeof seconds === 'number' ? seconds : DEFAULT_MIN_TURN_SECONDS,
    'alerts.pushAfterSeconds':
      typeof pushAfter === 'number'
        ? Math.max(MIN_PUSH_AFTER_SECONDS, pushAfter)
        : DEFAULT_PUSH_AFTER_SECONDS,
    'history.enabled': get('history.enabled') !== false,
    'review.enabled': get('review.enabled') === true,
    'catalog.enabled': get('catalog.enabled') !== false,
    agentCommands: Object.fromEntries(commands.filter(([, command]) => typeof command === 'string')),
  };
}
