import * as z from 'zod/mini';
import { parseJson } from '../../pets/base/json';
import { t } from '../../pets/base/l10n';

const PUSH_FORMATS = ['ntfy', 'slack', 'discord', 'json'] as const;
export type PushFormat = (typeof PUSH_FORMATS)[number];

export interface PushTarget {
  /** A secret, all but its host. */
  url: string;
  format: PushFormat;
}

export interface StoredTarget extends PushTarget {
  setAt: number;
}

const VERSION = 1;
const MAX_LENGTH = 2000;

const storedSchema = z.object({
  version: z.literal(VERSION),
  url: z.string(),
  format: z.enum(PUSH_FORMATS),
  setAt: z.number(),
});

/** The cause and the cure. Neither quotes the address. */
export function addressProblem({ url, format }: PushTarget): string | undefined {
  if (!/^https?:\/\//i.test(url)) return t('The address must start with https:// or http://.');
  if (/\s/.test(url)) return t('The address has a space in it. Paste it again, or write the space as %20.');
  if (url.length > MAX_LENGTH) return t('This is too long for an address. Paste only the address.');
  // A bare # would cut a password or a token short.
  if (!URL.canParse(url) || url.includes('#'))
    return t(
      'This is not a valid address. Check its host and port. In a password, write / as %2F, ? as %3F and # as %23.',
    );
  if (format === 'ntfy' && !/\/[\w-]{1,64}$/.test(new URL(url).pathname))
    return t('An ntfy address ends in its topic: up to 64 letters, digits, - and _. Add it after the host.');
  return undefined;
}

/** All of an address that may be shown. */
export function hostOf({ url }: PushTarget): string {
  return new URL(url).host;
}

export function toSecret(target: StoredTarget): string {
  return JSON.stringify({ version: VERSION, ...target });
}

/** Undefined for one that is damaged, or from a newer release. */
export function fromSecret(secret: string): StoredTarget | undefined {
  const { data } = storedSchema.safeParse(parseJson(secret));
  return data && !addressProblem(data) ? data : undefined;
}
