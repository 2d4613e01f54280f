import { useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from 'react';
import type { Moment } from '@/lib/history/history';
import { endOf } from '@/lib/scene/timeline';
import type { RunReply } from '@/server/scenarios/run';
import type { OpenScenario } from '@/server/scenarios/scenarios';
import { api } from '../../api/client';
import { followedText, type Line } from '../../terminal/line';
import { countEventsBefore, headOf, momentAt, pastOwnWrites, positionOf } from './moments';
import { Session, type Order, type SessionState } from './session';
import { useHistoryPlayer, type HistoryPlayer } from './use-history-player';

export interface RunOptions extends Partial<Pick<Order, 'stdin' | 'ticks'>> {
  /** While the animation plays, land after all of it, and not on the moment on screen. */
  catchUp?: boolean;
}

export interface Bench extends HistoryPlayer, SessionState {
  session: Session;
  /** Whether time goes on by itself after a command. */
  timeRuns: boolean;
  setTimeRuns: (runs: boolean) => void;
  run: (command: string, options?: RunOptions) => Promise<RunReply | undefined>;
  returnTo: (tip: Moment) => Promise<void>;
}

/** A scenario at work: its session, its player, and the rule for where in time a command lands. */
export function useBench(scenario: OpenScenario, autoPlay: boolean): Bench {
  const [session] = useState(() => new Session(scenario));
  const [timeRuns, setTimeRuns] = useState(true);
  const state = session.state.useValue();
  const { history } = state;
  const playback = useHistoryPlayer(
    history,
    async (at) => {
      const opened = await api.scenario.get.query({ id: session.id, at });
      session.show(opened);
      return opened.history;
    },
    autoPlay,
  );
  const { player } = playback;
  const latest = useRef(player);
  useLayoutEffect(() => {
    latest.current = player;
  });

  /** `get -w` and `rollout status` print as far as the animation has come. */
  function asShown(line: Line): Line {
    const from = line.follow && positionOf(history, line.follow.from);
    if (!line.follow || !from || player.atEnd) return { ...line, follow: undefined };
    const played = countEventsBefore(history, player.position) - countEventsBefore(history, from);
    return { ...line, stdout: followedText(line.follow, played), stderr: '' };
  }

  async function run(
    command: string,
    { stdin, catchUp, ticks = timeRuns ? 'until-calm' : 'none' }: RunOptions = {},
  ): Promise<RunReply | undefined> {
    const now = session.state.get();
    const { playing, position, seek } = latest.current;
    // As in a shell, the next command ends one that is still watching.
    if (now.lines.some((line) => line.follow)) {
      session.update({
        lines: now.lines.map((line) => (line.follow ? { ...asShown(line), follow: undefined } : line)),
      });
    }
    // An order behind others follows them, as the lines of a script do.
    const landing = !playing ? position : catchUp ? endOf(now.history) : pastOwnWrites(now.history, position);
    const at = now.lines.some((line) => line.state === 'waiting')
      ? undefined
      : momentAt(now.history, landing);
    if (at) seek(landing);

    const reply = await session.send({ command, stdin, at, ticks });
    const after = session.state.get().history;
    const { current } = latest;
    const play = playing || Boolean(reply?.events.length);
    if (at) current.seek(positionOf(after, at) ?? endOf(after), { play });
    else if (play && !current.playing) current.seek(current.position, { play });
    return reply;
  }

  // The server stops at its budget. It is asked for more only as the animation nears that point.
  const lastEventful = history.segments.findLastIndex(({ events }) => events.length > 0);
  const unfinished = history.segments[lastEventful];
  const isNewest = history.segments.at(-1)?.id === headOf(history).row;
  const due =
    isNewest &&
    unfinished?.more &&
    player.playing &&
    player.position.segment >= lastEventful &&
    !state.unanswered;
  const continued = useRef<string>(undefined);
  const goOn = useEffectEvent(() => {
    if (continued.current === unfinished?.id) return;
    continued.current = unfinished?.id;
    void session.send({ command: '', ticks: timeRuns ? 'until-calm' : 'none' }).then((reply) => {
      const { current } = latest;
      if (reply?.events.length && !current.playing && current.position.event === unfinished?.events.length) {
        current.seek(current.position, { play: true });
      }
    });
  });
  useEffect(() => {
    if (due) goOn();
  }, [due]);

  const refresh = useEffectEvent(async (elsewhere?: 'joined') => {
    // Failing to look is harmless: the next command finds out too.
    if (!(await session.catchUp().catch(() => false))) return;
    player.seek(endOf(session.state.get().history));
    session.update({ elsewhere });
  });
  useEffect(() => {
    void refresh();
    const onFocus = (): void => void refresh('joined');
    window.addEventListener('focus', onFocus);
    return () => window.removeEventListener('focus', onFocus);
  }, []);

  useEffect(() => {
    const retry = (): void => session.retryNow();
    const warn = (event: Event): void => void (session.state.get().unanswered && event.preventDefault());
    window.addEventListener('online', retry);
    window.addEventListener('beforeunload', warn);
    return () => {
      window.removeEventListener('online', retry);
      window.removeEventListener('beforeunload', warn);
    };
  }, [session]);

  return {
    ...state,
    ...playback,
    lines: state.lines.map((line) => (line.follow ? asShown(line) : line)),
    session,
    timeRuns,
    setTimeRuns,
    run,
    async returnTo(tip) {
      const opened = await api.scenario.returnTo.mutate({ id: session.id, tip });
      session.show(opened);
      player.seek(endOf(opened.history));
    },
  };
}
