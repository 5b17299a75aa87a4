import type { AgentsTree } from '../views/agents-tree';
import type { WindowServices } from '../window/services';
import type { Handlers } from './handlers';
import { petCommands } from './pets';
import { sessionCommands } from './sessions';
import { setupCommands } from './setup';

export function allHandlers(services: WindowServices, agentsTree: AgentsTree): Handlers {
  return { ...sessionCommands(services), ...setupCommands(services, agentsTree), ...petCommands(services) };
}
