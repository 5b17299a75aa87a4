import type { WindowServices } from '../window/services';
import type { Handlers } from './handlers';
import { ownPetCommands } from './own-pets';
import { pastCommands } from './past';
import { petCommands } from './pets';
import { pushCommands } from './push';
import { sessionCommands } from './sessions';
import { setupCommands } from './setup';

export function allHandlers(services: WindowServices): Handlers {
  return {
    ...sessionCommands(services),
    ...pastCommands(services),
    ...pushCommands(services),
    ...setupCommands(services),
    ...petCommands(services),
    ...ownPetCommands(services),
  };
}
