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

/** As the user's system writes it, such as "14:30". */
export function timeOfDay(time: number): string {
  return new Date(time).toLocaleTimeString([], { hour: 'numeric', minute: '2-digit' });
}
