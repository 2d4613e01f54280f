import { LifeBuoy } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import type { Activity } from '@/lib/school/progress/activity';
import type { LessonOutline } from '@/lib/school/progress/work';
import type { Grid, GridRow } from '@/server/classrooms/reports/grid';
import { Card } from '../../ui/card';
import { LiveDot } from '../live-status';
import { LearnerLink } from '../table';

const ACTIVE_MINUTES = 10;
const STUCK_SHOWN = 4;

export function isActive({ latest, left }: GridRow, now: number): boolean {
  return !left && latest !== null && now - latest.at < ACTIVE_MINUTES * 60_000;
}

function partsOf(lesson: LessonOutline): { part: Activity['part']; label: string }[] {
  return [
    ...lesson.steps.map((_, index) => ({ part: index + 1, label: `Step ${index + 1}` })),
    { part: 'quiz', label: 'Quiz' },
    { part: 'challenge', label: 'Challenge' },
  ];
}

/** Where those who are working are: a row a lesson, with a darker cell for a larger crowd. */
export function RoomNow({ grid, classId }: { grid: Grid; classId: string }): ReactNode {
  const present = grid.learners.filter(({ left }) => !left);
  const active = present.filter((row) => isActive(row, grid.now));
  const [longest] = [...grid.lessons].sort((a, b) => b.steps.length - a.steps.length);
  const parts = longest ? partsOf(longest) : [];
  const rows = grid.lessons.map((lesson) => ({
    lesson,
    counts: parts.map(
      ({ part }) =>
        active.filter(({ latest }) => latest?.lesson === lesson.id && latest.part === part).length,
    ),
  }));
  const most = Math.max(1, ...rows.flatMap(({ counts }) => counts));

  return (
    <Card className="min-w-0">
      <div className="flex flex-wrap items-center justify-between gap-x-4">
        <h2 className="flex items-center gap-2.5 font-semibold">
          <LiveDot /> In the room now
        </h2>
        <p className="text-sm text-muted">
          {active.length} of {present.length} active in the last {ACTIVE_MINUTES} minutes
          {grid.notJoined > 0 && (
            <>
              {' '}
              ·{' '}
              <Link href={`/classes/${classId}/people`} className="link">
                {grid.notJoined} not joined
              </Link>
            </>
          )}
        </p>
      </div>
      <table className="mt-2 w-full table-fixed border-separate border-spacing-y-1 text-center text-sm">
        <thead>
          <tr className="text-2xs text-muted *:font-medium">
            <td className="w-[32%] sm:w-[33%]" />
            {parts.map(({ part, label }) => (
              <th key={part} scope="col" aria-label={label}>
                <span className="max-sm:hidden">{label}</span>
                <span className="sm:hidden">{typeof part === 'number' ? part : label[0]}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ lesson, counts }) => (
            <tr key={lesson.id}>
              <th
                scope="row"
                className="py-1 pr-2 text-left text-2xs leading-tight font-medium sm:text-[0.8125rem]"
              >
                {lesson.title}
              </th>
              {counts.map((count, index) => (
                <td key={index} className="px-0.5">
                  <span
                    className={`grid h-8 place-items-center rounded-md font-semibold tabular-nums transition-colors ${count > 0 ? '' : 'bg-sunken'}`}
                    style={
                      count > 0
                        ? {
                            background: `color-mix(in srgb, var(--color-accent) ${10 + (count / most) * 32}%, transparent)`,
                          }
                        : undefined
                    }
                  >
                    {count > 0 ? count : <span className="sr-only">0</span>}
                  </span>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Card>
  );
}

export function StuckList({
  grid,
  classId,
  onShowAll,
}: {
  grid: Grid;
  classId: string;
  onShowAll: () => void;
}): ReactNode {
  const stuck = grid.learners
    .filter((row) => row.stuck)
    .sort((a, b) => (b.latest?.at ?? 0) - (a.latest?.at ?? 0));
  return (
    <Card className="min-w-0">
      <div className="flex items-center justify-between gap-4">
        <h2 className="flex items-center gap-2 font-semibold">
          <LifeBuoy aria-hidden className="size-4 text-warn" /> May want a hand
        </h2>
        {stuck.length > STUCK_SHOWN && (
          <button type="button" className="link text-sm" onClick={onShowAll}>
            Show all {stuck.length}
          </button>
        )}
      </div>
      {stuck.length === 0 ? (
        <p className="mt-2 text-sm text-muted">Nobody at the moment. {grid.stuckRule}</p>
      ) : (
        <ul className="mt-2 divide-y text-sm">
          {stuck.slice(0, STUCK_SHOWN).map((row) => (
            <li key={row.id} className="items-baseline gap-3 py-1 sm:grid sm:grid-cols-[7.5rem_1fr]">
              <LearnerLink classId={classId} learner={row} />
              <span className="block text-[0.8125rem] text-muted">{row.stuck}</span>
            </li>
          ))}
        </ul>
      )}
    </Card>
  );
}
