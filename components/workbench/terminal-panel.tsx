import clsx from 'clsx';
import { History, SquareTerminal } from 'lucide-react';
import { useState, type ReactNode, type RefObject } from 'react';
import { isSameMoment } from '@/lib/history/history';
import { api } from '../api/client';
import { Prompt, type PromptHandle } from '../terminal/prompt';
import { Scrollback } from '../terminal/scrollback';
import { Transcript } from '../terminal/transcript';
import { asideIn, CONSOLE_CLASS, ConsoleBar, ConsoleButton } from './console';
import { HistoryPanel } from './history-panel';
import { headOf } from './session/moments';
import type { Bench } from './session/use-bench';

interface TerminalPanelProps {
  bench: Bench;
  prompt: RefObject<PromptHandle | null>;
  onCommand: (command: string) => void;
  onManifest: (text: string) => void;
}

const FIRST_COMMANDS = ['kubectl get all', 'kubectl get nodes', 'help'];

export function TerminalPanel({ bench, prompt, onCommand, onManifest }: TerminalPanelProps): ReactNode {
  const { session, history, lines, player, moment } = bench;
  // The history gives way to the terminal as soon as a command has something to show there.
  const newest = lines.at(-1);
  const [historyOpenedAt, setHistoryOpenedAt] = useState<{ waiting: string | undefined }>();
  const showsHistory = historyOpenedAt !== undefined;
  if (showsHistory && newest?.state === 'waiting' && newest.key !== historyOpenedAt.waiting)
    setHistoryOpenedAt(undefined);
  const [clearedTo, setClearedTo] = useState<string>();
  const shown = lines.slice(lines.findIndex(({ key }) => key === clearedTo) + 1);
  const head = headOf(history);
  const inPast = !player.playing && !bench.unanswered && !isSameMoment(moment, head);

  return (
    <section aria-label="Terminal" className={clsx(CONSOLE_CLASS, 'min-h-40 flex-1')}>
      <ConsoleBar>
        <ConsoleButton pressed={!showsHistory} onClick={() => setHistoryOpenedAt(undefined)}>
          <SquareTerminal aria-hidden /> Terminal
        </ConsoleButton>
        <ConsoleButton pressed={showsHistory} onClick={() => setHistoryOpenedAt({ waiting: newest?.key })}>
          <History aria-hidden /> History
        </ConsoleButton>
        {player.cluster.world.namespace !== 'default' && (
          <span className="ml-auto truncate px-2 text-term-muted">
            namespace {player.cluster.world.namespace}
          </span>
        )}
      </ConsoleBar>
      {showsHistory ? (
        <HistoryPanel bench={bench} onReturn={() => setHistoryOpenedAt(undefined)} />
      ) : (
        <Scrollback
          progress={`${newest?.key} ${newest?.state} ${newest?.stdout.length}`}
          onIdleClick={() => prompt.current?.focus()}
        >
          <div className="max-w-[100cqw] pt-1 pb-2 font-sans text-[0.8125rem] leading-5 text-term-muted">
            {history.segments[0]?.id === history.outline[0]?.id ? (
              <>
                <p>Type kubectl commands here, paste a manifest, or click anything on the stage. To begin:</p>
                <p className="mt-1.5 flex flex-wrap gap-1.5">
                  {FIRST_COMMANDS.map((command) => (
                    <button
                      key={command}
                      type="button"
                      onClick={() => onCommand(command)}
                      className="min-h-6 rounded-md bg-white/8 px-2 font-mono text-xs text-term-ink hover:bg-white/15"
                    >
                      {command}
                    </button>
                  ))}
                </p>
              </>
            ) : (
              <p>Earlier commands are under History.</p>
            )}
          </div>
          <Transcript lines={shown} asideOf={asideIn(history, player.position, player.playing)} />
        </Scrollback>
      )}
      {inPast && (
        <div className="flex shrink-0 items-center gap-2 border-t border-term-line bg-term-warn/10 py-1 pr-1.5 pl-3 font-sans text-term-warn">
          <p className="min-w-0 flex-1">
            An earlier moment. A change made now starts a branch; nothing is lost.
          </p>
          <ConsoleButton onClick={() => void bench.goTo(head)}>Go to newest</ConsoleButton>
        </div>
      )}
      <Prompt
        ref={prompt}
        recall={lines
          .filter(({ command, stdin }, index) => !stdin && command !== lines[index + 1]?.command)
          .map(({ command }) => command)}
        onSubmit={onCommand}
        onClear={() => setClearedTo(newest?.key)}
        onManifest={onManifest}
        complete={(line) => api.scenario.complete.mutate({ id: session.id, at: moment, line })}
      />
    </section>
  );
}
