import type { Agent } from '../../agent';
import { piSetup } from './setup';

export const pi: Agent = {
  id: 'pi',
  label: 'Pi',
  command: 'pi',
  mcpClient: /^pi$/,
  reportsEveryEnd: true,
  // The plugin makes up an id for a dialog that comes before the session.
  resume: { args: (session) => ['--session', session], ids: /^(?!starting-\d+$)/ },
  setup: piSetup,
};
