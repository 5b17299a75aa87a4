import { HOUR, MINUTE } from './clock';

/** "4m" or "1h 5m"; empty under a minute, so that nothing has to tick every second. */
export function shortDuration(ms: number): string {
  if (ms < MINUTE) return '';
  const minutes = Math.floor((ms % HOUR) / MINUTE);
  return ms < HOUR ? `${minutes}m` : `${Math.floor(ms / HOUR)}h ${minutes}m`;
}
