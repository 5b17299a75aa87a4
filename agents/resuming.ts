import { findAgent } from './registry';

/** An id comes from a payload or a file. This one is no option, no path and no sentence, and means nothing to cmd.exe. */
export const PLAIN_ID = /^[a-z\d][\w.-]{0,127}$/i;

/** Whether the agent has a command for it. Its folder or the program may still be missing. */
export function canResume({ agent, session }: { agent: string; session: string }): boolean {
  return PLAIN_ID.test(session) && findAgent(agent)?.resume?.ids.test(session) === true;
}
