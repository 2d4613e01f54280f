'use client';

import clsx from 'clsx';
import { Sheet } from 'lucide-react';
import { useRouter } from 'next/navigation';
import { type ReactNode, useOptimistic, useState, useTransition } from 'react';
import type { Mark } from '@/lib/school/progress/marks';
import { plural } from '@/lib/text/plural';
import type { Grades, GradesQuery } from '@/server/classrooms/reports/grades';
import { Badge } from '../../ui/badge';
import { ButtonLink } from '../../ui/button';
import { EmptyState } from '../../ui/empty-state';
import { Segmented } from '../segmented';
import { HEAD_CELL, LearnerLink, Pager, SearchField, Table } from '../table';
import { AdjustDialog, type Adjusting } from './adjust-dialog';
import { DownloadMenu } from './download-menu';

const POLICIES = [
  { value: 'best' as const, label: 'Best attempt' },
  { value: 'first' as const, label: 'First attempt' },
];

function MarkCell({ mark }: { mark: Mark }): ReactNode {
  return (
    <>
      {mark.score !== null && (
        <span className={clsx('font-medium tabular-nums', mark.owed && 'text-muted')}>{mark.score}</span>
      )}
      {mark.state === 'handed in' && <Badge tone="accent">To score</Badge>}
      {mark.owed && mark.state === 'in progress' && (
        <span className="text-xs text-muted">{mark.score === null ? 'Begun' : 'so far'}</span>
      )}
      {mark.owed && mark.state === 'not started' && (
        <span role="img" aria-label="Not started" className="text-muted">
          –
        </span>
      )}
      {mark.overdue && <Badge tone="bad">Overdue</Badge>}
      {mark.late && <Badge tone="warn">Late</Badge>}
      {mark.extended && <Badge>Extended</Badge>}
      {mark.overridden && <Badge>Set</Badge>}
    </>
  );
}

export function Gradebook({ query: loaded, grades }: { query: GradesQuery; grades: Grades }): ReactNode {
  const router = useRouter();
  const [loading, startTransition] = useTransition();
  const [query, showQuery] = useOptimistic(loaded);
  const [search, setSearch] = useState(loaded.search);
  const [adjusting, setAdjusting] = useState<Adjusting>();
  const { id } = loaded;
  const { assignments, rows, paging } = grades;

  function change(part: Partial<GradesQuery>): void {
    const next = { ...query, search, page: 0, ...part };
    startTransition(() => {
      showQuery(next);
      router.replace(
        `?${new URLSearchParams({ attempt: next.attempt, search: next.search, page: String(next.page) })}`,
        { scroll: false },
      );
    });
  }

  return (
    <div className="flex flex-col gap-3">
      <div className="flex flex-wrap items-center gap-2">
        <SearchField
          value={search}
          onChange={(typed) => {
            setSearch(typed);
            change({ search: typed });
          }}
        />
        <Segmented
          label="Which quiz attempt counts"
          options={POLICIES}
          value={query.attempt}
          onChange={(attempt) => change({ attempt })}
          className="max-sm:w-full"
        />
        <span className="ml-auto">
          <DownloadMenu classId={id} attempt={query.attempt} />
        </span>
      </div>
      {assignments.length === 0 ? (
        <EmptyState
          icon={<Sheet />}
          title="No grades yet"
          action={<ButtonLink href={`/classes/${id}/assignments`}>Set an assignment</ButtonLink>}
        >
          Each assignment gets a column here. Work that learners have already done counts towards it.
        </EmptyState>
      ) : (
        <div aria-busy={loading} className="flex flex-col gap-3">
          <Table label="Grades">
            <thead>
              <tr>
                <th scope="col" className={clsx(HEAD_CELL, 'sticky left-0 z-10 bg-surface align-bottom')}>
                  Learner
                </th>
                {assignments.map(({ id: key, title, points }) => (
                  <th key={key} scope="col" className={clsx(HEAD_CELL, 'min-w-36 align-bottom')}>
                    <span title={title} className="line-clamp-2 font-semibold wrap-anywhere text-ink">
                      {title}
                    </span>
                    {plural(points, 'point')}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {rows.map((learner) => (
                <tr key={learner.id}>
                  <th
                    scope="row"
                    className="sticky left-0 z-10 w-48 max-w-36 bg-surface px-3 text-left font-normal sm:max-w-48"
                  >
                    <LearnerLink classId={id} learner={learner} />
                  </th>
                  {assignments.map((assignment, index) => {
                    const mark = learner.marks[index];
                    return (
                      mark && (
                        <td key={assignment.id} className="p-0">
                          <button
                            type="button"
                            onClick={() => setAdjusting({ learner, assignment, mark })}
                            className="flex h-9 w-full scroll-ml-52 items-center gap-1.5 px-3 whitespace-nowrap -outline-offset-2 hover:bg-accent-soft"
                          >
                            <span className="sr-only">
                              {learner.name}, {assignment.title}:
                            </span>
                            <MarkCell mark={mark} />
                          </button>
                        </td>
                      )
                    );
                  })}
                </tr>
              ))}
              {rows.length === 0 && (
                <tr>
                  <td colSpan={assignments.length + 1} className="py-8 text-center text-muted">
                    {loaded.search ? 'Nobody matches.' : 'Nobody has joined yet.'}
                  </td>
                </tr>
              )}
            </tbody>
          </Table>
          <div className="flex flex-wrap items-center justify-between gap-3">
            <p className="text-xs text-muted">
              Choose a cell to set a score or extend a date. A dash means not started: it is empty in a
              download, not zero.
            </p>
            <Pager {...paging} onChange={(page) => change({ page })} />
          </div>
        </div>
      )}
      {adjusting && <AdjustDialog classId={id} {...adjusting} onClose={() => setAdjusting(undefined)} />}
    </div>
  );
}
