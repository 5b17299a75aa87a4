import { withContext } from '../../../agents/sessions/context';
import { type AgentEvent, isAboutTools } from '../../../agents/sessions/event';
import { sessionKey } from '../../../agents/sessions/session';
import type { Session } from '../../../agents/sessions/types';
import { hearEvent } from './events';
import type { NoteInput, Stepped } from './io';
import { withSession } from './session-changes';
import type { HubState } from './state';

/** A journal adds detail to what the hooks have told. It opens no session, and a new hub does not apply a note again. */
export function hearNote(before: HubState, note: NoteInput, now: number): Stepped {
  const key = sessionKey(note.agent, note.session);
  const session = before.sessions.live[key];
  if (!session || session.hasEnded || note.at <= (session.lastNoteAt ?? 0))
    return { state: before, effects: [] };
  const state = withSession(before, key, now, (known) => ({
    ...withContext(known, note.contextPercent),
    lastNoteAt: note.at,
  }));
  const { event } = note;
  const at = Math.min(now, Math.floor(note.at));
  // A call's start names no turn, and must not begin one that later hooks would not recognise.
  return event && stillCounts(session, event, at)
    ? hearEvent(state, { type: 'event', event: { ...event, turn: event.turn ?? session.turn } }, at)
    : { state, effects: [] };
}

/** A hook or a probe may have told of a later moment already. */
function stillCounts(session: Session, event: AgentEvent, at: number): boolean {
  const { kind, child } = event;
  if (!isAboutTools(event) && kind !== 'wait-end') return false;
  // Claude's own helpers, such as the one for its memory, ask to run tools too.
  if (child && kind === 'tool-start' && !session.children.includes(child)) return false;
  if (session.waits.some((wait) => wait.child === child && wait.at > at)) return false;
  const turnEndedAt = session.turnEndedAt ?? (child ? undefined : session.stop?.at);
  return at >= (turnEndedAt ?? (child ? 0 : session.turnStartedAt));
}
