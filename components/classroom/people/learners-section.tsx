'use client';

import { FileUp, Users } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { pageOf } from '@/lib/text/paging';
import { plural } from '@/lib/text/plural';
import { matchesSearch } from '@/lib/text/search';
import type { People, RosterRow } from '@/server/classrooms/people/people';
import { api } from '../../api/client';
import { Button } from '../../ui/button';
import { EmptyState } from '../../ui/empty-state';
import { Notice } from '../../ui/notice';
import { Section } from '../../ui/page';
import { StaleNotice } from '../live-status';
import { Segmented } from '../segmented';
import { Pager, SearchField } from '../table';
import { useAction } from '../use-action';
import { refreshMs, useLive } from '../use-live';
import { LearnerRows, type Pairing, pairingsOf } from './learner-rows';
import { MatchDialog } from './match-dialog';
import { RosterDialog } from './roster-dialog';

const PAGE_ROWS = 50;

const FILTERS = {
  Everyone: (): boolean => true,
  'Not joined': ({ member }: Pairing): boolean => !member,
  Unmatched: ({ row }: Pairing): boolean => !row,
};

type Filter = keyof typeof FILTERS;

const CLEAR = {
  title: 'Remove the whole roster?',
  body: 'Learners stay in the class with their grades, but downloads lose your school’s IDs.',
  action: 'Remove roster',
  danger: true,
};

function textsOf({ member, row }: Pairing): string[] {
  return [member?.name, member?.email, row?.name, row?.email, row?.schoolId, row?.section].map(
    (text) => text ?? '',
  );
}

export function LearnersSection({
  classId: id,
  people: rendered,
}: {
  classId: string;
  people: People;
}): ReactNode {
  const { data: people, error } = useLive(
    rendered,
    () => api.classroom.people.query({ id }),
    2 * refreshMs(rendered.members.length),
  );
  const { run, runIf, busy } = useAction();
  const [view, setView] = useState({ search: '', filter: 'Everyone' as Filter, page: 0 });
  const [importing, setImporting] = useState(false);
  const [matching, setMatching] = useState<RosterRow>();
  const change = (part: Partial<typeof view>): void => setView({ ...view, page: 0, ...part });

  const hasRoster = people.roster.length > 0;
  const pairings = pairingsOf(people);
  const found = pairings
    .filter(FILTERS[hasRoster ? view.filter : 'Everyone'])
    .filter((pairing) => matchesSearch(view.search, ...textsOf(pairing)));
  const { rows, paging } = pageOf(found, view.page, PAGE_ROWS);
  const filters = (Object.keys(FILTERS) as Filter[]).map((value) => ({
    value,
    label: `${value} ${pairings.filter(FILTERS[value]).length}`,
  }));
  const matches = people.roster.flatMap((row) =>
    row.likelyMemberId ? { entryId: row.id, memberId: row.likelyMemberId } : [],
  );
  const actions = (
    <>
      {hasRoster && (
        <Button
          variant="ghost"
          onClick={() => runIf(CLEAR, () => api.classroom.removeFromRoster.mutate({ id }))}
        >
          Remove roster
        </Button>
      )}
      <Button onClick={() => setImporting(true)}>
        <FileUp /> Import a roster
      </Button>
    </>
  );

  return (
    <Section
      title="Learners"
      lead={
        hasRoster && 'An address typed at sign-up proves nothing. Check the matches before you export grades.'
      }
      actions={actions}
    >
      <StaleNotice error={error} />
      {matches.length > 0 && (
        <Notice
          tone="accent"
          className="items-center!"
          action={
            <Button
              size="sm"
              busy={busy}
              onClick={() => run(() => api.classroom.match.mutate({ id, matches }))}
            >
              Accept all
            </Button>
          }
        >
          {plural(matches.length, 'roster row has', 'roster rows have')} an account with the same name or
          login, under another address.
        </Notice>
      )}
      {pairings.length === 0 ? (
        <EmptyState icon={<Users />} title="No learners yet">
          They appear as they join. A roster is optional: import one to see who is missing, and to send grades
          back to your school’s system.
        </EmptyState>
      ) : (
        <>
          <div className="flex flex-wrap gap-2">
            <SearchField value={view.search} onChange={(search) => change({ search })} />
            {hasRoster && (
              <Segmented
                label="Show"
                options={filters}
                value={view.filter}
                onChange={(filter) => change({ filter })}
                className="max-sm:w-full"
              />
            )}
          </div>
          <LearnerRows classId={id} pairings={rows} hasRoster={hasRoster} onMatch={setMatching} />
          <Pager {...paging} onChange={(page) => change({ page })} />
        </>
      )}
      {importing && <RosterDialog classId={id} onClose={() => setImporting(false)} />}
      {matching && (
        <MatchDialog classId={id} row={matching} people={people} onClose={() => setMatching(undefined)} />
      )}
    </Section>
  );
}
