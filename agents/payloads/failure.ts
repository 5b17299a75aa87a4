import type { Failure } from '../sessions/event';

/** Usage limits and spent credit count too. These match both codes, such as `rate_limit`, and messages. */
const LIMIT = /(?:rate|usage|spend)[ _-]?limit|^provider\.[\w-]+-limit$|quota|billing_error|credit balance/i;
const SIGN_IN =
  /authenticat|unauthori[sz]ed|provider\.?auth|oauth|credential_error|invalid[ _-](?:x-)?api[ _-]key|api key (?:not valid|expired)/i;
const MAX_SEARCHED_LENGTH = 2000;

/** The kind of an error, from its HTTP status, or else from the first of its codes and messages that tells. */
export function failureOf(status: unknown, ...words: unknown[]): Failure {
  const texts = words.flatMap((text) => (typeof text === 'string' ? text.slice(0, MAX_SEARCHED_LENGTH) : []));
  const code = status ?? texts.map(statusIn).find(Boolean);
  if (code === 429 || code === 402) return 'rate-limit';
  if (code === 401) return 'sign-in';
  const telling = texts.find((text) => LIMIT.test(text) || SIGN_IN.test(text));
  if (!telling) return 'other';
  return LIMIT.test(telling) ? 'rate-limit' : 'sign-in';
}

/** A message may begin with the status, or quote the response's body. */
function statusIn(message: string): number {
  return Number(/(?:^|"code\\?": ?)([45]\d\d)\b/.exec(message)?.[1]);
}
