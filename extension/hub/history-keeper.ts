import { turnIdOf } from '../../agents/sessions/turn-record';
import type { Sessions } from '../../agents/sessions/types';
import { Alarm } from '../../pets/base/alarm';
import { HOUR, SECOND } from '../../pets/base/clock';
import { errorMessage } from '../../pets/base/errors';
import { mayBeHeldOpen } from '../../pets/base/held-open';
import type { Machine } from '../../pets/base/machine';
import { stampOf } from '../../pets/base/replace-file';
import {
  DamagedHistory,
  deleteHistory,
  expiryOf,
  historyFile,
  MAX_TURNS,
  readStoredHistory,
  removeExpiredFiles,
  type StoredHistory,
  type StoredTurn,
  setHistoryAside,
  withinBounds,
  writeStoredHistory,
} from '../history/history-file';
import type { HubState, TurnNews } from './core/state';

/** The first change is written at once, and a burst is gathered. */
const WRITE_GAP_MS = 250;
const RETRY_MS = 5 * SECOND;
const TRIES_WHILE_HELD = 8;

/** Writes turns to the history. The file is the only copy, and is read again if anyone else has changed it. */
export class HistoryKeeper {
  /** Why turns cannot be written, or deleted. */
  problem: string | undefined;
  /** Undefined until a window has said. */
  private isOn: boolean | undefined;
  private state: HubState | undefined;
  private readonly unwritten = new Map<string, TurnNews>();
  private known: { stamp: string; history: StoredHistory } | undefined;
  private writtenAt = 0;
  private refusals = 0;
  private readonly writing = new Alarm(() => this.write());
  private readonly pruning = new Alarm(() => this.write());

  constructor(
    private readonly machine: Machine,
    private readonly onChange: () => void,
  ) {}

  /** After every step. The history is off while any window has it off. */
  follow(state: HubState): void {
    this.state = state;
    const votes = state.windows.flatMap(({ keepsHistory }) => keepsHistory ?? []);
    if (votes.length === 0 || this.isOn === !votes.includes(false)) return;
    this.isOn = !votes.includes(false);
    if (this.isOn) {
      this.writing.setIn(0);
      return;
    }
    this.unwritten.clear();
    deleteHistory(this.machine).then(
      () => this.tell(undefined),
      (error: unknown) => this.tell(errorMessage(error)),
    );
  }

  hear(news: TurnNews): void {
    if (this.isOn === false) return;
    const { id } = news.turn;
    this.unwritten.set(id, {
      ...news,
      is: news.is === 'changed' ? (this.unwritten.get(id)?.is ?? 'changed') : news.is,
    });
    const [oldest] = this.unwritten.keys();
    if (oldest && this.unwritten.size > MAX_TURNS) this.unwritten.delete(oldest);
    this.writing.ensureIn(Math.min(WRITE_GAP_MS, this.writtenAt + WRITE_GAP_MS - Date.now()));
  }

  dispose(): void {
    if (this.unwritten.size > 0) this.write();
    this.isOn = undefined;
    for (const resource of [this.writing, this.pruning]) resource.dispose();
  }

  private write(): void {
    const { machine, state } = this;
    if (!this.isOn || !state) return;
    this.writtenAt = Date.now();
    try {
      const { turns: stored, clearedAt } = this.read();
      // A time in the future would keep every turn out until the clock had caught up.
      const since = clearedAt !== undefined && clearedAt <= Date.now() ? clearedAt : 0;
      const turns = withinBounds(withNews(stored, this.unwritten, state.sessions), Date.now()).filter(
        ({ endedAt = Number.POSITIVE_INFINITY }) => endedAt > since,
      );
      if (turns.length !== stored.length || turns.some((turn, index) => turn !== stored[index])) {
        const history = { turns, clearedAt };
        writeStoredHistory(machine, history);
        this.known = { stamp: stampOf(historyFile(machine)), history };
        this.onChange();
      }
      this.unwritten.clear();
      this.refusals = 0;
      if (this.problem) this.tell(undefined);
      // A timer does not count the time for which a laptop sleeps.
      this.pruning.setIn(Math.min(...turns.map((turn) => Math.min(HOUR, expiryOf(turn) - Date.now()))));
      removeExpiredFiles(machine, Date.now());
    } catch (error) {
      // Windows refuses while a reader has the file open, which is soon over.
      const isBrief = mayBeHeldOpen(error) && ++this.refusals < TRIES_WHILE_HELD;
      if (!isBrief && this.problem !== errorMessage(error)) this.tell(errorMessage(error));
      if (this.unwritten.size > 0) this.writing.setIn(isBrief ? WRITE_GAP_MS : RETRY_MS);
    }
  }

  private tell(problem: string | undefined): void {
    this.problem = problem;
    this.onChange();
  }

  private read(): StoredHistory {
    const stamp = stampOf(historyFile(this.machine));
    try {
      if (this.known?.stamp !== stamp) this.known = { stamp, history: readStoredHistory(this.machine) };
      return this.known.history;
    } catch (error) {
      if (!(error instanceof DamagedHistory) || this.unwritten.size === 0) throw error;
      setHistoryAside(this.machine);
      return { turns: [] };
    }
  }
}

/** For a new hub's rows. Why it cannot be read is told at the first write. */
export function pastTurnsOrNone(machine: Machine): StoredTurn[] {
  try {
    return readStoredHistory(machine).turns;
  } catch {
    return [];
  }
}

function withNews(stored: StoredTurn[], news: Map<string, TurnNews>, { live }: Sessions): StoredTurn[] {
  const byId = new Map(stored.map((turn) => [turn.id, turn]));
  for (const [id, { is, turn, parent }] of news) {
    const earlier = byId.get(id);
    // A session that another's tool runs is part of that one's turn.
    if (parent) byId.delete(id);
    // A rename must not bring back a turn from when the history was off.
    else if (earlier || is !== 'changed' || !turn.outcome)
      byId.set(id, { ...earlier, ...turn, said: turn.said ?? earlier?.said });
  }
  const running = new Set(
    Object.values(live).flatMap((session) => (session.phase === 'active' ? turnIdOf(session) : [])),
  );
  // A hub that had no history, or one that was killed, has seen these end.
  return [...byId.values()].map((turn) =>
    turn.outcome || running.has(turn.id) ? turn : { ...turn, outcome: 'unknown', endedAt: turn.startedAt },
  );
}
