export const REACTIONS = [
  'idle',
  'thinking',
  'working',
  'editing',
  'running',
  'testing',
  'waiting',
  'waving',
  'success',
  'error',
  'celebrating',
] as const;

export type Reaction = (typeof REACTIONS)[number];

export function isReaction(value: unknown): value is Reaction {
  return REACTIONS.some((reaction) => reaction === value);
}

/** A one-shot plays for a moment, and the pet then returns to what it was doing. */
export function isOneShot(reaction: Reaction): boolean {
  return ['waving', 'success', 'error', 'celebrating'].includes(reaction);
}

export function isBusy(reaction: Reaction): boolean {
  return ['thinking', 'working', 'editing', 'running', 'testing'].includes(reaction);
}
