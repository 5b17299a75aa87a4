import { canHaveMod } from '../../../agents/registry';
import type { Session } from '../../../agents/sessions/types';
import type { HubState } from './state';

const REMEMBERED_PROJECTS = 20;

/** For the doctor. A mod writes a note at every stop, so a turn that ends without one ran without the mod. */
export function withModTurn(state: HubState, session: Session): HubState {
  const { agent, project, openedAt, lastNoteAt = 0, turnStartedAt } = session;
  if (!canHaveMod(agent)) return state;
  const others = state.modTurns.filter((turn) => turn.agent !== agent || turn.project !== project);
  const turn = { agent, project, openedAt, hadMod: lastNoteAt >= turnStartedAt };
  return { ...state, modTurns: [...others, turn].slice(-REMEMBERED_PROJECTS) };
}
