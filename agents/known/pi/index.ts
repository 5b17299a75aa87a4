import type { Agent } from '../../agent';

export const pi: Agent = {
  id: 'pi',
  label: 'Pi',
  command: 'pi',
  reportsEveryEnd: true,
};
