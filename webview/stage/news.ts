import type { ActorView } from './messages';

/** Not by its description, in which a quiet session counts the minutes. */
export function wakesPet(before: ActorView, after: ActorView): boolean {
  const newsOf = ({ reaction, cue, tag, message, others }: ActorView): string =>
    JSON.stringify([reaction, cue, tag, message, others]);
  return newsOf(before) !== newsOf(after);
}

/** For a screen reader. Of a team, only what is worth an interruption: every step of ten agents would drown it. */
export function announcement(before: ActorView[], after: ActorView[]): string {
  const isNews = ({ key, pill, message, description }: ActorView): boolean => {
    const known = before.find((actor) => actor.key === key);
    if (after.length === 1) return description !== known?.description;
    const hasResult = pill !== undefined && pill.kind !== 'working' && pill.label !== known?.pill?.label;
    return hasResult || (message !== undefined && message !== known?.message);
  };
  return after
    .filter(isNews)
    .map(({ description }) => description)
    .join(' ');
}
