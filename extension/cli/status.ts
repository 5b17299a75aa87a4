import { shortDuration } from '../../pets/base/clock';
import { errorCode, errorMessage } from '../../pets/base/errors';
import { thisMachine } from '../../pets/base/machine';
import { callHub, describeCaller } from '../../pets/ipc/client';
import { explainFallback } from '../../pets/ipc/protocol';
import type { AppStatus } from '../../pets/ipc/results';

export async function showStatus({ pet, json }: { pet?: string; json?: boolean }): Promise<void> {
  const status = await callHub(thisMachine(), 'status', { ...describeCaller(pet), details: true }).catch(
    (error: unknown) => ({
      ok: false as const,
      appRunning: false,
      unavailableReason: errorMessage(error),
      code: errorCode(error),
      sessions: [],
    }),
  );
  if (!status.ok) process.exitCode = 1;
  console.log(
    json || !process.stdout.isTTY
      ? JSON.stringify({ ...status, lastProbe: undefined }, null, 2)
      : status.ok
        ? readable(status)
        : status.unavailableReason,
  );
}

function readable(status: AppStatus): string {
  const fallback = explainFallback(status.fallbackReason);
  const heading = `${status.actualTargetPetName} is ${status.paused ? 'paused' : 'here'}${fallback ? `, because ${fallback}` : ''}.`;
  const rows = (status.sessions ?? []).map(({ agent, label, state, since, unread, noNewsSince }) => {
    const time = noNewsSince
      ? `no news for ${shortDuration(Date.now() - noNewsSince)}`
      : shortDuration(Date.now() - since);
    return `${unread ? '●' : ' '} ${state.padEnd(9)} ${agent.padEnd(9)} ${label}  ${time}`.trimEnd();
  });
  return [heading, ...(rows.length > 0 ? rows : ['No agent is running.'])].join('\n');
}
