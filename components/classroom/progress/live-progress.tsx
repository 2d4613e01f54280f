'use client';

import { Users } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { pageOf } from '@/lib/text/paging';
import { matchesSearch } from '@/lib/text/search';
import type { Grid, GridRow } from '@/server/classrooms/reports/grid';
import { api } from '../../api/client';
import { ButtonLink } from '../../ui/button';
import { EmptyState } from '../../ui/empty-state';
import { Select } from '../../ui/select';
import { StaleNotice } from '../live-status';
import { Segmented } from '../segmented';
import { Pager, SearchField } from '../table';
import { refreshMs, useLive } from '../use-live';
import { Legend } from './cells';
import { GridTable } from './grid-table';
import { isActive, RoomNow, StuckList } from './room';
import { type Sort, sortRows } from './sorting';

const PAGE_ROWS = 50;

const FILTERS = {
  Everyone: (): boolean => true,
  Stuck: (row: GridRow): boolean => row.stuck !== null,
  Active: isActive,
  'Not started': (row: GridRow): boolean => !row.latest && !row.left,
};

type Filter = keyof typeof FILTERS;

interface LiveProgressProps {
  classId: string;
  grid: Grid;
  /** Shown until the first learner joins. */
  invitation: ReactNode;
}

export function LiveProgress({ classId, grid: rendered, invitation }: LiveProgressProps): ReactNode {
  const { data: grid, error } = useLive(
    rendered,
    () => api.classroom.progress.query({ id: classId }),
    refreshMs(rendered.learners.length),
  );
  const [view, setView] = useState({
    search: '',
    filter: 'Everyone' as Filter,
    sort: { by: 'name', descending: false } as Sort,
    page: 0,
  });
  const [narrowLesson, setNarrowLesson] = useState(grid.lessons[0]?.id ?? '');
  const change = (part: Partial<typeof view>): void => setView({ ...view, page: 0, ...part });

  if (grid.learners.length === 0) {
    const meanwhile = (
      <>
        <ButtonLink href={`/classes/${classId}/assignments`}>Set an assignment</ButtonLink>
        <ButtonLink href={`/classes/${classId}/people`}>Add a roster</ButtonLink>
      </>
    );
    return (
      <div className="flex flex-col gap-4">
        <StaleNotice error={error} />
        {invitation}
        <EmptyState icon={<Users />} title="Nobody has joined yet" action={meanwhile}>
          Learners appear here as they join, with the step that each is on. This page updates by itself.
        </EmptyState>
      </div>
    );
  }

  const within = (filter: Filter): GridRow[] => grid.learners.filter((row) => FILTERS[filter](row, grid.now));
  const found = within(view.filter).filter(({ name, email }) => matchesSearch(view.search, name, email));
  const { rows, paging } = pageOf(sortRows(found, view.sort), view.page, PAGE_ROWS);
  const filters = (Object.keys(FILTERS) as Filter[]).map((value) => ({
    value,
    label: (
      <>
        {value} <span className="text-muted tabular-nums max-sm:hidden">{within(value).length}</span>
      </>
    ),
  }));
  const pager = <Pager {...paging} onChange={(page) => change({ page })} />;

  return (
    <div className="flex flex-col gap-3">
      <StaleNotice error={error} />
      <div className="mb-2 grid gap-3 lg:grid-cols-[3fr_2fr]">
        <RoomNow grid={grid} classId={classId} />
        <StuckList grid={grid} classId={classId} onShowAll={() => change({ filter: 'Stuck', search: '' })} />
      </div>
      <div className="flex flex-wrap items-center gap-2">
        <SearchField value={view.search} onChange={(search) => change({ search })} />
        <Segmented
          label="Show"
          options={filters}
          value={view.filter}
          onChange={(filter) => change({ filter })}
          className="max-sm:w-full"
        />
        <Select
          label="Lesson"
          hideLabel
          value={narrowLesson}
          onChange={(event) => setNarrowLesson(event.target.value)}
          className="max-sm:w-full lg:hidden"
        >
          {grid.lessons.map(({ id, title }) => (
            <option key={id} value={id}>
              {title}
            </option>
          ))}
        </Select>
        <div className="ml-auto">{pager}</div>
      </div>
      {view.filter === 'Stuck' && <p className="text-sm text-muted">{grid.stuckRule}</p>}
      <GridTable
        classId={classId}
        lessons={grid.lessons}
        rows={rows}
        narrowLesson={narrowLesson}
        sort={view.sort}
        onSort={(sort) => change({ sort })}
      />
      <div className="flex flex-wrap items-center justify-between gap-3">
        <Legend />
        {pager}
      </div>
    </div>
  );
}
