import { isSameMoment, type HistoryWindow, type Moment } from '@/lib/history/history';
import type { RunReply } from '@/server/scenarios/run';
import type { OpenScenario } from '@/server/scenarios/scenarios';
import { api, errorCode, errorText, isOffline, newRequestId } from '../../api/client';
import { linesOf, type Line } from '../../terminal/line';
import { createStore, type Store } from '../../ui/store';
import { graft, headOf } from './moments';

export interface Order {
  command: string;
  stdin?: string;
  /** Unless given, it lands where the order before it left off. */
  at?: Moment;
  ticks: 'none' | 'until-calm';
}

export interface SessionState {
  history: HistoryWindow;
  lines: Line[];
  unanswered: number;
  trouble?: 'offline' | 'signed-out' | 'refused';
  /** Another tab or device changed the scenario; `branched` when this tab then went another way. */
  elsewhere?: 'joined' | 'branched';
  challenge: OpenScenario['challenge'];
}

const RETRY_MS = [1000, 2000, 4000, 8000, 15_000];
const PATIENCE_MS = 30_000;
const MOST_LINES = 300;

/** One tab's connection to a scenario. Commands go out in order, and each is retried until it is answered. */
export class Session {
  readonly id: string;
  readonly state: Store<SessionState>;
  private queue: Promise<unknown> = Promise.resolve();
  private wake: (() => void) | undefined;
  /** Raised to give up on every order sent before. */
  private round = 0;
  /** The earlier moment that the last order only looked at, where the one behind it lands too. */
  private stillAt: Moment | undefined;

  constructor({ id, history, challenge }: OpenScenario) {
    this.id = id;
    this.state = createStore<SessionState>({ history, lines: linesOf(history), unanswered: 0, challenge });
  }

  update(change: Partial<SessionState>): void {
    this.state.set({ ...this.state.get(), ...change });
  }

  changeLine(key: string, change: Partial<Line>): void {
    this.update({
      lines: this.state.get().lines.map((line) => (line.key === key ? { ...line, ...change } : line)),
    });
  }

  /** Shows another part of the history, or another branch. */
  show({ history, challenge }: OpenScenario): void {
    this.update({ history, challenge, lines: linesOf(history) });
  }

  /** Resolves to undefined when the command was refused or given up; its line in the terminal says why. */
  send(order: Order): Promise<RunReply | undefined> {
    const key = newRequestId();
    const { lines, unanswered } = this.state.get();
    const line: Line = {
      key,
      command: order.command,
      stdin: order.stdin,
      state: 'waiting',
      stdout: '',
      stderr: '',
    };
    this.update({
      unanswered: unanswered + 1,
      lines: order.command ? [...lines.slice(-MOST_LINES), line] : lines,
    });
    const { round } = this;
    const answered = this.queue
      .then(() => this.deliver(key, order, round))
      .finally(() => this.update({ unanswered: this.state.get().unanswered - 1 }));
    this.queue = answered;
    return answered;
  }

  /** Loads what another tab, or this one before the Back button, has added. Says whether there was any. */
  async catchUp(): Promise<boolean> {
    const { history } = this.state.get();
    const isIdle = (): boolean => this.state.get().history === history && !this.state.get().unanswered;
    if (!isIdle() || isSameMoment(await api.scenario.head.query({ id: this.id }), headOf(history)))
      return false;
    const opened = await api.scenario.get.query({ id: this.id });
    if (!isIdle()) return false;
    this.show(opened);
    return true;
  }

  retryNow(): void {
    this.wake?.();
  }

  giveUp(): void {
    this.round++;
    this.wake?.();
  }

  private async deliver(key: string, order: Order, round: number): Promise<RunReply | undefined> {
    const at = order.at ?? (order.command ? this.stillAt : undefined) ?? headOf(this.state.get().history);
    this.stillAt = at;
    for (let tries = 0; round === this.round; tries++) {
      try {
        const reply = await api.scenario.run.mutate(
          { ...order, id: this.id, at, requestId: key },
          { signal: AbortSignal.timeout(PATIENCE_MS) },
        );
        if (reply.events.length || isSameMoment(at, reply.previous)) this.stillAt = undefined;
        await this.receive(key, order, at, reply);
        return reply;
      } catch (error) {
        if (!isOffline(error))
          return this.fail(
            key,
            `Not run. ${errorText(error)}`,
            errorCode(error) === 'UNAUTHORIZED' ? 'signed-out' : 'refused',
          );
        this.update({ trouble: 'offline' });
        await new Promise<void>((resolve) => {
          this.wake = resolve;
          setTimeout(resolve, RETRY_MS[Math.min(tries, RETRY_MS.length - 1)]);
        });
      }
    }
    return this.fail(key, 'No answer came, so it may not have run.', 'refused');
  }

  private fail(key: string, message: string, trouble: SessionState['trouble']): undefined {
    this.changeLine(key, { state: 'unsent', stderr: message });
    this.update({ trouble });
    return undefined;
  }

  private async receive(key: string, { command, stdin }: Order, at: Moment, reply: RunReply): Promise<void> {
    const { code, stdout, stderr, events, label, more, stored, previous, follow, challenge } = reply;
    const known = this.state.get().history;
    if (isSameMoment(previous, headOf(known)) || previous.row === stored?.id) {
      const entry = stored && { id: stored.id, label, command, stdin, code, stdout, stderr, events, more };
      this.update({
        history: entry ? graft(known, stored.parent, entry) : known,
        challenge,
        trouble: undefined,
      });
    } else {
      const { history } = await api.scenario.get.query({ id: this.id, at });
      const branched = stored && !isSameMoment(stored.parent, previous);
      this.update({ history, challenge, trouble: undefined, elsewhere: branched ? 'branched' : 'joined' });
    }
    this.changeLine(key, {
      state: 'done',
      row: stored?.id,
      code,
      stdout,
      stderr,
      follow: follow && { from: at, pieces: follow },
    });
  }
}
