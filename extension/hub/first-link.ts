import * as z from 'zod/mini';
import { shownSessions } from '../../agents/sessions/family';
import { withLabels } from '../../agents/sessions/names';
import { knownState } from '../../agents/sessions/session';
import type { Session } from '../../agents/sessions/types';
import { knownOf, mapValues } from '../../pets/base/json';
import { listOf, recordOf } from '../../pets/base/schemas';
import { isWorthAlert } from './core/alerts';
import type { Cue, LastingState } from './core/state';
import { type Layout, viewOf } from './core/view';
import {
  type HubMessage,
  type HubView,
  petSchema,
  placeSchema,
  type WindowMessage,
  type WindowReport,
  windowSchema,
} from './protocol';
import { fromSaved, toSaved } from './saved-state';

/**
 * Version 1 of the link, which 0.1.0 speaks. Its hub sends a snapshot of its whole state, and its windows work out
 * what to show. Everything that it takes to work with either is here.
 */

/** Such a window goes offline at a value that it does not know, so these lists never grow with ours. */
const FIRST = {
  reactions: 'idle thinking working editing running testing waiting waving success error celebrating'.split(
    ' ',
  ),
  phases: ['idle', 'active', 'success', 'error'],
  activities: ['editing', 'testing', 'running', 'working'],
  reasons: ['approval', 'question'],
  verdicts: ['passed', 'failed'],
  causes: ['state', 'greeting', 'failed-tests'],
};

export function snapshotMessage(state: LastingState, layout: Layout, now: number): object {
  const sessions = { ...state.sessions, live: mapValues(shownSessions(state.sessions), firstSession) };
  const places = Object.entries(layout.sessions).flatMap(([key, { place, pet }]) =>
    place ? [[key, { ...place, pet }]] : [],
  );
  return {
    type: 'snapshot',
    snapshot: {
      state: toSaved({ ...state, sessions, cues: layout.cues.map(firstCue) }, now),
      places: Object.fromEntries(places),
      guests: layout.guests,
      defaultPet: layout.defaultPet,
      pets: layout.otherPets,
      windows: layout.windows.map(({ id, name, canRaise }) => ({ id, name, canRaise })),
    },
  };
}

function firstSession(session: Session): Session {
  const { phase, tools, waits, lastActivity, tests } = session;
  const withActivity = <T extends { activity: string }>(item: T): T => ({
    ...item,
    activity: knownOf(FIRST.activities, item.activity) ?? 'working',
  });
  return {
    ...session,
    state: knownOf(FIRST.reactions, knownState(session)) ?? 'working',
    phase: knownOf(FIRST.phases, phase) ?? 'active',
    tools: tools.map(withActivity),
    waits: waits.map((wait) => ({ ...wait, reason: knownOf(FIRST.reasons, wait.reason) ?? 'approval' })),
    lastActivity: lastActivity && withActivity(lastActivity),
    tests: knownOf(FIRST.verdicts, tests?.verdict) ? tests : undefined,
  };
}

function firstCue(cue: Cue): Cue {
  return {
    ...cue,
    reaction: knownOf(FIRST.reactions, cue.reaction),
    cause: knownOf(FIRST.causes, cue.cause),
  };
}

const snapshotSchema = z.object({
  state: z.unknown(),
  places: recordOf(z.extend(placeSchema, { pet: z.optional(z.string()) })),
  guests: listOf(z.object({ window: z.string(), pet: z.string() })),
  defaultPet: petSchema,
  pets: listOf(petSchema),
  windows: listOf(windowSchema),
});

/** The view that our own hub would have sent in its place. */
export function viewMessage(snapshot: unknown, { speech, showsTeam }: WindowReport): HubMessage | undefined {
  const { data } = snapshotSchema.safeParse(snapshot);
  const state = fromSaved(data?.state)?.state;
  if (!data || !state) return undefined;
  const sessions = withLabels(state.sessions, Date.now());
  const view = viewOf(
    { ...state, sessions },
    {
      sessions: mapValues(data.places, ({ pet, ...place }) => ({ place, pet })),
      cues: state.cues.map((cue) => ({ ...cue, pet: data.pets.find(({ id }) => id === cue.pet)?.id })),
      guests: data.guests,
      defaultPet: data.defaultPet,
      otherPets: data.pets,
      windows: data.windows.map((window) => ({ ...window, speech, showsTeam })),
    },
  );
  return { type: 'view', view, handover: data.state };
}

/** Such a hub also sends the alerts that the window's settings rule out. */
export function isAlertWanted(handover: unknown, key: string, report: WindowReport): boolean {
  const session = fromSaved(handover)?.state.sessions.live[key];
  return session !== undefined && isWorthAlert(session, report);
}

/** Such a hub passes a jump on, and says no more. This is what ours would answer. */
export function noticeFor(sent: WindowMessage, { sessions, windows }: HubView): HubMessage | undefined {
  if (sent.type !== 'reveal') return undefined;
  const place = sessions.find(({ key }) => key === sent.session)?.place;
  const stuck = windows.find(({ id, canRaise }) => id === place?.window && id !== sent.from && !canRaise);
  return stuck && { type: 'not-reached', session: sent.session, window: stuck.name };
}
