import { endedOnFailingTests } from '../../../agents/sessions/view';
import { t } from '../../../pets/base/l10n';
import { isBusy, type Reaction } from '../../../pets/reactions';
import type { ActorView, PillKind } from '../../../webview/stage/messages';
import { reasonWords } from '../../history/turn-text';
import type { Row, ShownRole } from '../../window/model';
import { nameFirst, reactionWords, stateText } from '../wording';

function pillKind(state: Reaction): PillKind | undefined {
  if (state === 'waiting' || state === 'error') return state;
  if (state === 'success' || state === 'celebrating') return 'done';
  return isBusy(state) ? 'working' : undefined;
}

function othersText({ others, othersWaiting = 0 }: ShownRole): string | undefined {
  const counts = [
    othersWaiting > 0 && t('+{0} waiting', othersWaiting),
    others > 0 && t('+{0} busy', others),
  ];
  return counts.filter(Boolean).join(', ') || undefined;
}

/** What stands in a pet's bubble, and what a screen reader says of it. */
export function bubbleOf(
  role: ShownRole,
  row: Row | undefined,
  now: number,
): Pick<ActorView, 'pill' | 'caption' | 'others' | 'speaker' | 'message' | 'description'> {
  const { pet, state, message, isDemo } = role;
  const hasFailingTests = endedOnFailingTests({ state, tests: row?.tests });
  const reason = row?.state === state && row.reason ? reasonWords()[row.reason] : undefined;
  const label = hasFailingTests ? t('Tests failed') : (reason ?? reactionWords()[state]);
  const kind = pillKind(hasFailingTests ? 'error' : state);
  const noNews = row?.noNewsSince !== undefined && state === 'idle' ? stateText(row, now) : undefined;
  const named = role.who ?? row;
  const who = isDemo ? t('Demo') : named && nameFirst(named);
  const others = othersText(role);
  // Words under a caption read as that session's, so anyone else's get their own name. A script speaks as the pet.
  const isCaptioned =
    role.key !== undefined || (role.speaker ? row !== undefined && role.speaker.session === row.key : !row);
  const speaker =
    message && !isCaptioned ? (role.speaker ? nameFirst(role.speaker) : pet.displayName) : undefined;
  const said = speaker ? `${speaker}: ${message}` : message;
  return {
    pill: kind && { kind, label },
    caption: noNews ? `${who}: ${noNews}` : who,
    others,
    speaker,
    message,
    description: [`${pet.displayName}: ${noNews ?? label}`, who, others, said].filter(Boolean).join('. '),
  };
}
