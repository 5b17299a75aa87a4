/** Whether a span is over. A clock that jumped back ends it too, so that nothing lasts for hours by accident. */
export function hasElapsed(start: number, durationMs: number, now: number): boolean {
  return now < start || now >= start + durationMs;
}

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** "4m" or "1h 5m"; empty under a minute, so that nothing has to tick every second. */
export function shortDuration(ms: number): string {
  if (ms < MINUTE) return '';
  const minutes = Math.floor((ms % HOUR) / MINUTE);
  return ms < HOUR ? `${minutes}m` : `${Math.floor(ms / HOUR)}h ${minutes}m`;
}

/** The same for a span that is over, which may be "12s". */
export function exactDuration(ms: number): string {
  return shortDuration(ms) || `${Math.min(59, Math.round(ms / SECOND))}s`;
}

/** As the user's system writes it, such as "14:30". */
export function timeOfDay(time: number): string {
  return new Date(time).toLocaleTimeString([], { hour: 'numeric', minute: '2-digit' });
}

/** With the date, unless that is today's. */
export function dayAndTime(time: number, now: number): string {
  const date = new Date(time);
  if (date.toDateString() === new Date(now).toDateString()) return timeOfDay(time);
  return `${date.toLocaleDateString([], { month: 'short', day: 'numeric' })} ${timeOfDay(time)}`;
}
