import { WAIT_REASONS, type WaitReason } from '../../../agents/sessions/event';
import { knownOf } from '../../../pets/base/json';
import { t } from '../../../pets/base/l10n';
import type { Row } from '../../window/model';
import type { PushFormat } from '../../window/push-target';

/** All that a push tells. */
export type Push =
  { session: string; reason: WaitReason | 'other' } | { session?: undefined; reason: 'test' };

export interface Content {
  headers: Record<string, string>;
  body: string;
}

/** Undefined when the wait that the hub `asked` about has since been answered or seen. */
export function pushFor(asked: Row, now: Row | undefined): Push | undefined {
  if (now?.state !== 'waiting' || !now.unread || now.since !== asked.since) return undefined;
  return { session: now.label, reason: knownOf(WAIT_REASONS, now.reason) ?? 'other' };
}

function sentenceOf({ session, reason }: Push, quoted: (name: string) => string = String): string {
  if (reason === 'test') return t('This is a test from OpenPets.');
  const name = quoted(session);
  return {
    approval: t('{0} is waiting for your approval.', name),
    question: t('{0} has a question for you.', name),
    plan: t('{0} is waiting for your answer to its plan.', name),
    other: t('{0} is waiting for you.', name),
  }[reason];
}

/**
 * Chats share no way to escape text, but all leave the markup in a code span alone. Some still find mentions and links
 * there, so those are broken up.
 */
function asCode(name: string): string {
  const inert = name.replaceAll('`', "'").replaceAll('<', '‹').replaceAll('>', '›');
  return `\`${inert.replace(/[@:.&]/g, '$&\u200B')}\``;
}

function json(fields: object): Content {
  return { headers: { 'content-type': 'application/json' }, body: JSON.stringify(fields) };
}

export function contentOf(format: PushFormat, push: Push): Content {
  switch (format) {
    case 'ntfy':
      // Without a title, a phone shows the secret topic on its lock screen.
      return {
        headers: { 'content-type': 'text/plain; charset=utf-8', title: 'OpenPets' },
        body: sentenceOf(push),
      };
    case 'slack':
      return json({ text: sentenceOf(push, asCode) });
    case 'discord':
      return json({ content: sentenceOf(push, asCode), allowed_mentions: { parse: [] } });
    case 'json':
      return json({ session: push.session, reason: push.reason, message: sentenceOf(push) });
  }
}
