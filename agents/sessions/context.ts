import type { Session } from './types';

export const FULL_CONTEXT_PERCENT = 85;

/** Undefined unless the agent told both. */
export function percentOf(tokens: unknown, limit: unknown): number | undefined {
  return typeof tokens === 'number' && typeof limit === 'number' && limit > 0
    ? (100 * tokens) / limit
    : undefined;
}

/** Only the side of the line is kept, so that a row changes once as its context grows. */
export function withContext(session: Session, percent: number | undefined): Session {
  if (percent === undefined) return session;
  const isContextFull = percent > FULL_CONTEXT_PERCENT || undefined;
  return isContextFull === session.isContextFull ? session : { ...session, isContextFull };
}
