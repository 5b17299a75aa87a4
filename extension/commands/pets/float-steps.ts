const MOVE = 'workbench.action.moveEditorToNewWindow';
/** These act on whichever window has the focus, and say nothing when it is the wrong one. A repeat does no harm. */
const WINDOW_STEPS = [
  'workbench.action.enableCompactAuxiliaryWindow',
  'workbench.action.enableWindowAlwaysOnTop',
];
/** Nothing tells when the new window has the focus. It usually has by then. */
const FOCUS_MS = 600;
const SLOW_FOCUS_MS = 1000;

interface Workbench {
  available: string[];
  run(command: string): PromiseLike<unknown>;
  sleep(ms: number): Promise<unknown>;
  isTabActive(): boolean;
}

/** False when the editor lacks one of the commands. */
export async function floatActiveTab({ available, run, sleep, isTabActive }: Workbench): Promise<boolean> {
  const runAll = async (steps: string[]): Promise<void> => {
    for (const step of steps) if (available.includes(step)) await run(step);
  };
  await runAll([MOVE]);
  await sleep(FOCUS_MS);
  await runAll(WINDOW_STEPS);
  await sleep(SLOW_FOCUS_MS);
  if (isTabActive()) await runAll(WINDOW_STEPS);
  return [MOVE, ...WINDOW_STEPS].every((step) => available.includes(step));
}
