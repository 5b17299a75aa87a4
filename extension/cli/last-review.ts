import { setTimeout as sleep } from 'node:timers/promises';
import { isStopped } from '../../agents/sessions/session';
import { turnRecordOf } from '../../agents/sessions/turn-record';
import { SECOND } from '../../pets/base/clock';
import { PetError } from '../../pets/base/errors';
import { t } from '../../pets/base/l10n';
import type { Machine } from '../../pets/base/machine';
import { readStateFile } from '../hub/state-file';
import { readOpenTurns } from '../review/open-turn';
import { type Review, readReview } from '../review/read';
import { readHeads } from '../review/stored';
import { complain } from './output';
import { askStatus } from './status';

/** Which turn `openpets changes` is about. One that has ended counts before its review is there. */

const RETRY_MS = 100;
/** For a review that the hub is working on, and for one of which there is no sign. */
const PATIENCE_MS = { coming: 60 * SECOND, missing: 2 * SECOND };

interface Ended {
  turn: string;
  key: string;
  session: string;
  label: string;
  endedAt: number;
  isComing?: boolean;
  isLive?: boolean;
}

export async function lastReview(machine: Machine, wanted: string | undefined): Promise<Review> {
  // Its answer also shows that it has taken in what was sent to it before.
  const hasHub = (await askStatus(undefined)).ok;
  for (const askedAt = Date.now(); ; await sleep(RETRY_MS)) {
    const last = lastOf(endedTurns(machine), wanted);
    const review = last.isComing ? undefined : readReview(machine, last.turn);
    if (review && !hasHub) complain(t('No editor is open, so this may not be the last turn.'));
    if (review) return review;
    if (hasHub && Date.now() < askedAt + PATIENCE_MS[last.isComing ? 'coming' : 'missing']) continue;
    const message = last.isComing
      ? t('The last turn of {0} has not been compared yet. Open the editor, then try again.', last.label)
      : t(
          'The last turn of {0} has no review: it ran while turn review was off, or the disk was full.',
          last.label,
        );
    throw new PetError('no_review', message);
  }
}

/** Newest first. The sources are read in the order in which a turn passes through them, so none slips between two. */
function endedTurns(machine: Machine): Ended[] {
  const live = readStateFile(machine)?.state.sessions.live ?? {};
  const saved = Object.entries(live).flatMap(([key, session]): Ended | [] => {
    const record = session.parent ? undefined : turnRecordOf(session);
    const isHeld = isStopped(session);
    const endedAt = isHeld ? session.stop?.at : record?.endedAt;
    return record && endedAt !== undefined
      ? { ...record, turn: record.id, key, endedAt, isComing: isHeld }
      : [];
  });
  const coming = readOpenTurns(machine).flatMap(({ endedAt, isReviewed, ...turn }): Ended | [] =>
    endedAt === undefined || isReviewed ? [] : { ...turn, endedAt, isComing: true },
  );
  const turns = new Map([...readHeads(machine), ...saved, ...coming].map((ended) => [ended.turn, ended]));
  return [...turns.values()]
    .map((ended) => ({ ...ended, isLive: ended.key in live }))
    .sort((a, b) => b.endedAt - a.endedAt);
}

function lastOf(turns: Ended[], wanted: string | undefined): Ended {
  const lasts = turns.filter(({ key }, index) => turns.findIndex((other) => other.key === key) === index);
  const matching = lasts.filter(
    ({ key, session, label }) => !wanted || [key, session, label].includes(wanted),
  );
  // A name passes on to later sessions.
  const live = matching.filter(({ isLive }) => isLive);
  const rivals = matching.every(({ label }) => label === wanted) ? live : matching;
  if (wanted && rivals.length > 1) {
    const keys = rivals.map(({ key }) => key).join(', ');
    throw new PetError('ambiguous_session', t('"{0}" fits several sessions. Give one of: {1}', wanted, keys));
  }
  const last = rivals[0] ?? matching[0];
  if (last) return last;
  throw wanted
    ? new PetError(
        'unknown_session',
        t('No session "{0}" has finished a turn. "openpets status" lists the sessions.', wanted),
      )
    : new PetError('no_review', t('No turn has finished since turn review was turned on.'));
}
