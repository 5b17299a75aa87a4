import { shortDuration } from '../../pets/base/clock';
import { errorCode, errorMessage } from '../../pets/base/errors';
import { type Fields, fieldsOf } from '../../pets/base/json';
import { thisMachine } from '../../pets/base/machine';
import { callHub, describeCaller } from '../../pets/ipc/client';
import { FALLBACK_EXPLANATIONS } from '../../pets/ipc/protocol';

export async function showStatus({ pet, json }: { pet?: string; json?: boolean }): Promise<void> {
  const status = await callHub(thisMachine(), 'status', { ...describeCaller(pet), details: true }).catch(
    (error: unknown): Fields => ({
      ok: false,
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
      : readable(status),
  );
}

function readable(status: Fields): string {
  if (!status.ok) return String(status.unavailableReason);
  const fallback = FALLBACK_EXPLANATIONS[String(status.fallbackReason)];
  const heading = `${status.actualTargetPetName} is ${status.paused ? 'paused' : 'here'}${fallback ? `, because ${fallback}` : ''}.`;
  const rows = (Array.isArray(status.sessions) ? status.sessions : [])
    .map(fieldsOf)
    .map(({ agent, label, state, since, unread, noNewsSince }) => {
      const time = noNewsSince
        ? `no news for ${shortDuration(Date.now() - Number(noNewsSince))}`
        : shortDuration(Date.now() - Number(since));
      return `${unread ? '●' : ' '} ${String(state).padEnd(9)} ${String(agent).padEnd(9)} ${label}  ${time}`.trimEnd();
    });
  return [heading, ...(rows.length > 0 ? rows : ['No agent is running.'])].join('\n');
}
