import type { WindowServices } from '../window/services';
import type { Handlers } from './handlers';
import { pastCommands } from './past';
import { petCommands } from './pets';
import { ownPetCommands } from './pets/own';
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
