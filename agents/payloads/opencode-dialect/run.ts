import { readFileSync } from 'node:fs';
import type { AgentEvent } from '../../sessions/event';
import { flagValue, hasFlag } from '../flags';

/**
 * What the arguments of `opencode run` say of its session. No other name is known to be the user's: a rename sends
 * the same event as a title that the model wrote.
 */
export function describeRun(args: string[]): Pick<AgentEvent, 'isHeadless' | 'name'> {
  if (!args.includes('run') || hasFlag(args, '-i', '--interactive')) return {};
  // Without a value, the title is taken from the prompt.
  const title = flagValue(args, '--title');
  return { isHeadless: true, name: title?.startsWith('-') ? undefined : title };
}

/** With `--standalone`, version 2 loads plugins in a server that is the command's child. Only Linux tells its parent's. */
export function commandArguments(): string[] {
  if (!process.argv.includes('--stdio')) return process.argv.slice(2);
  try {
    return readFileSync(`/proc/${process.ppid}/cmdline`, 'utf8').split('\0').slice(1);
  } catch {
    return [];
  }
}
