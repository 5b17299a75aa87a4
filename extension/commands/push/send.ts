import { unescape as percentDecoded } from 'node:querystring';
import { SECOND } from '../../../pets/base/clock';
import { errorCode, PetError } from '../../../pets/base/errors';
import { fieldsOf } from '../../../pets/base/json';
import { t } from '../../../pets/base/l10n';
import { hostOf, type PushTarget } from '../../window/push-target';
import { contentOf, type Push } from './message';

const TIMEOUT_MS = 15 * SECOND;

/** One POST, never repeated: a receiver that gave no answer may still have taken it. */
export async function sendPush(target: PushTarget, push: Push, timeoutMs = TIMEOUT_MS): Promise<void> {
  const [url, host] = [new URL(target.url), hostOf(target)];
  const { headers, body } = contentOf(target.format, push);
  if (url.username || url.password) {
    const login = percentDecoded(`${url.username}:${url.password}`);
    headers.authorization = `Basic ${Buffer.from(login).toString('base64')}`;
    [url.username, url.password] = ['', ''];
  }
  const signal = AbortSignal.timeout(timeoutMs);
  const response = await fetch(url, { method: 'POST', headers, body, redirect: 'manual', signal }).catch(
    (error: unknown) => {
      const late = t('{0} did not answer in time. Check your connection, and that the server is up.', host);
      throw new PetError('push_failed', signal.aborted ? late : unreachedText(host, error));
    },
  );
  // The answer is never read. It may be endless, or quote the address.
  await response.body?.cancel().catch(() => undefined);
  if (!response.ok) throw new PetError('push_failed', refusalText(host, response.status));
}

/** From the error's code alone, since its message may quote the address. */
function unreachedText(host: string, error: unknown): string {
  const code = errorCode(fieldsOf(error).cause) ?? '';
  if (code === 'ENOTFOUND' || code === 'EAI_AGAIN')
    return t('{0} was not found. Check its spelling and your connection.', host);
  if (code === 'ECONNREFUSED')
    return t('{0} refused the connection. Check the port, and that the server is up.', host);
  if (/CERT|SIGNATURE/.test(code))
    return t(
      'The certificate of {0} is not trusted. Renew it, or add its issuer to those that your system trusts.',
      host,
    );
  if (code.startsWith('ERR_SSL'))
    return t('No secure connection to {0} could be made. Check that it serves https on that port.', host);
  return t('{0} cannot be reached. Check the address, your connection and your proxy.', host);
}

function refusalText(host: string, status: number): string {
  if (status < 400)
    return t(
      '{0} redirects elsewhere (HTTP {1}), which is not followed. Set the final address.',
      host,
      status,
    );
  if (status === 401 || status === 403)
    return t(
      '{0} denied access (HTTP {1}). Set the address again, with a valid token or as https://user:password@host/path.',
      host,
      status,
    );
  if (status === 404 || status === 410)
    return t(
      '{0} does not know this address (HTTP {1}). Copy it from the service, and set it again.',
      host,
      status,
    );
  if (status === 429) return t('{0} has had too many messages (HTTP {1}). Try again later.', host, status);
  if (status >= 500) return t('{0} has a problem of its own (HTTP {1}). Try again later.', host, status);
  return t(
    '{0} did not accept the message (HTTP {1}). Set the address again, and check the kind of service.',
    host,
    status,
  );
}
