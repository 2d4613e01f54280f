'use client';

import { useSearchParams } from 'next/navigation';
import { lazy, Suspense, useEffect, useRef, useState, type ReactNode } from 'react';
import type { NarratedExperiment, NarratedLesson } from '@/lib/lessons/narration';
import type { LessonRecord } from '@/server/learning/lessons/record';
import { api } from '../api/client';
import { Loading } from '../ui/spinner';
import { formatAddress, readAddress } from './address';
import type { Handover } from './lesson-takeover';
import { Narration } from './narration';
import { TakeoverList } from './takeover-list';
import { Theatre } from './theatre';
import { useLesson } from './use-lesson';

const LessonTakeover = lazy(async () => ({ default: (await import('./lesson-takeover')).LessonTakeover }));

export function LessonPage({ lesson, record }: { lesson: NarratedLesson; record: LessonRecord }): ReactNode {
  const query = useSearchParams();
  const [first] = useState(() =>
    readAddress(
      query,
      lesson.steps.map(({ id }) => id),
      record.place,
    ),
  );
  const [presenting, setPresenting] = useState(first.presenting);
  const [scenario, setScenario] = useState(first.scenario);
  const [handover, setHandover] = useState<Handover | null>(
    scenario ? { source: { scenarioId: scenario } } : null,
  );
  const [returned, setReturned] = useState(false);
  const [takeovers, setTakeovers] = useState(record.takeovers);
  const run = useLesson(lesson, record, first.stop, !presenting);

  const address = formatAddress({ stop: run.stop, presenting, scenario });
  // Not on arrival: the router has yet to take charge of the history, and would lose its own state.
  const written = useRef(address);
  useEffect(() => {
    if (written.current !== address) history.replaceState(null, '', address);
    written.current = address;
  }, [address]);

  function handOver(next: Handover): void {
    run.player.pause();
    setHandover(next);
  }

  function takeOver(experiment?: NarratedExperiment): void {
    const { segment, event } = run.player.position;
    const moment = { id: lesson.id, step: segment + 1, event: experiment?.event ?? event };
    handOver({ source: { lesson: moment, commands: experiment?.commands }, experiment });
  }

  function handBack(): void {
    setHandover(null);
    setScenario(null);
    setReturned(true);
    // The list is a convenience: if it cannot be refreshed, the old one will do.
    if (scenario)
      api.lesson.record.query({ lesson: lesson.id }).then(
        (fresh) => setTakeovers(fresh.takeovers),
        () => undefined,
      );
  }

  if (handover) {
    return (
      <div className="h-below-header">
        <h1 className="sr-only">{lesson.title}: your own cluster</h1>
        <Suspense fallback={<Loading label="Opening the terminal…" className="h-full" />}>
          <LessonTakeover {...handover} onOpened={setScenario} onClose={handBack} />
        </Suspense>
      </div>
    );
  }
  return (
    <Theatre lesson={lesson} run={run} returned={returned} onTakeOver={() => takeOver()}>
      <Narration
        lesson={lesson}
        run={run}
        asking={!presenting}
        onAskingChange={(asking) => setPresenting(!asking)}
        onExperiment={takeOver}
        takeovers={
          <TakeoverList takeovers={takeovers} onOpen={(scenarioId) => handOver({ source: { scenarioId } })} />
        }
      />
    </Theatre>
  );
}
