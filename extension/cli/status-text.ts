import { FULL_CONTEXT_PERCENT } from '../../agents/sessions/context';
import { endedOnFailingTests } from '../../agents/sessions/view';
import { shortDuration, timeOfDay } from '../../pets/base/clock';
import { explainFallback } from '../../pets/ipc/explanations';
import type { AppStatus, SessionStatus } from '../../pets/ipc/results';
import { isBusy } from '../../pets/reactions';

export function readableLines(status: AppStatus, now: number): string[] {
  const fallback = explainFallback(status.fallbackReason);
  const heading = `${status.actualTargetPetName} is ${status.paused ? 'paused' : 'here'}${fallback ? `, because ${fallback}` : ''}.`;
  const sessions = status.sessions ?? [];
  const width = Math.max(9, ...sessions.map((session) => stateWords(session).length));
  const rows = sessions.map((session) => {
    const { agent, label, since, unread, noNewsSince, headless, contextFull } = session;
    const time = noNewsSince ? `no news for ${shortDuration(now - noNewsSince)}` : shortDuration(now - since);
    const notes = [
      label,
      time,
      contextFull && `context over ${FULL_CONTEXT_PERCENT}%`,
      headless && 'headless',
    ]
      .filter(Boolean)
      .join('  ');
    return `${unread ? '●' : ' '} ${stateWords(session).padEnd(width)} ${agent.padEnd(9)} ${notes}`;
  });
  const snooze = status.snoozedUntil ? [`Alerts are snoozed until ${timeOfDay(status.snoozedUntil)}.`] : [];
  return [
    heading,
    ...snooze,
    ...(rows.length > 0 ? rows : ['No session yet. Start an agent and give it a task.']),
  ];
}

function stateWords(session: SessionStatus): string {
  const { state, reason, subject, suspended } = session;
  if (suspended) return 'suspended';
  if (endedOnFailingTests(session)) return 'tests failed';
  if (!reason || reason === 'other') return state;
  return `${state}: ${reason}${subject ? ` (${subject})` : ''}`;
}

/** For a prompt or a status line. What has been read, and what is at rest, is nothing to say. */
export function shortLine(sessions: SessionStatus[]): string {
  const kindOf = (session: SessionStatus): string | undefined => {
    const { state, unread, noNewsSince } = session;
    if (noNewsSince !== undefined) return undefined;
    if (state === 'waiting') return state;
    if (isBusy(state)) return 'working';
    if (!unread) return undefined;
    return state === 'error' || endedOnFailingTests(session) ? 'failed' : 'done';
  };
  return ['waiting', 'working', 'failed', 'done']
    .map((kind) => ({ kind, count: sessions.filter((session) => kindOf(session) === kind).length }))
    .flatMap(({ kind, count }) => (count > 0 ? `${count} ${kind}` : []))
    .join(' · ');
}

/** A line for each session that is not as it was. */
export function changeLines(before: SessionStatus[], after: SessionStatus[]): string[] {
  const linesOf = (sessions: SessionStatus[]): Map<string, string> =>
    new Map(
      sessions.map((session) => [
        `${session.agent} ${session.id}`,
        `${session.label}  ${session.noNewsSince ? 'no news' : stateWords(session)}`,
      ]),
    );
  const [earlier, later] = [linesOf(before), linesOf(after)];
  const gone = before.filter(({ agent, id }) => !later.has(`${agent} ${id}`));
  return [
    ...gone.map(({ label }) => `${label}  gone`),
    ...[...later].flatMap(([key, line]) => (earlier.get(key) === line ? [] : line)),
  ];
}
