import type { Motion } from './appearance';

const systemPreference = matchMedia('(prefers-reduced-motion: reduce)');

export function isMotionReduced(motion: Motion): boolean {
  if (motion !== 'system') return motion === 'reduced';
  // The editor sets the class from `workbench.reduceMotion`.
  return systemPreference.matches || document.body.classList.contains('vscode-reduce-motion');
}

export function onMotionChange(listener: () => void): void {
  systemPreference.addEventListener('change', listener);
  new MutationObserver(listener).observe(document.body, { attributeFilter: ['class'] });
}
