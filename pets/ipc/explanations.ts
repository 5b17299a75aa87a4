import type { NotShownReason } from './results';

const FALLBACK_EXPLANATIONS: Record<string, string> = {
  invalid_pet_id: 'that is not a valid pet id',
  pet_not_installed: 'that pet is not installed',
  pet_broken: "that pet's pack is broken",
  default_broken_fallback_builtin: 'the chosen default pet is missing or broken',
};

/** Why another pet stands in, to follow "because". */
export function explainFallback(reason: string | undefined): string | undefined {
  return FALLBACK_EXPLANATIONS[reason ?? ''];
}

const NOT_SHOWN_EXPLANATIONS: Record<NotShownReason, string> = {
  paused: 'the pet is paused',
  speech_disabled: 'speech is turned off',
  no_window: 'no editor window is ready yet',
  agent_waiting: 'the pet is showing an agent that waits for the user',
  agent_state: "the pet is showing an agent's more urgent state",
};

/** To follow "because". A newer hub has reasons of its own. */
export function explainNotShown(reason: NotShownReason): string {
  return NOT_SHOWN_EXPLANATIONS[reason] ?? `of "${reason}"`;
}
