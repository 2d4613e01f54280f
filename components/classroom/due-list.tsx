import { ChevronRight } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { plural } from '@/lib/text/plural';
import type { DueItem } from '@/server/classrooms/due';
import { Section } from '../ui/page';
import { KindIcon } from './assignments/kinds';
import { MarkBadges } from './assignments/mark-badges';
import { Due } from './when';

const SHOWN_AT_HOME = 5;

export function AssignedItems({ items, withClass }: { items: DueItem[]; withClass?: boolean }): ReactNode {
  return (
    <ul className="card divide-y overflow-hidden">
      {items.map(({ id, href, kind, title, className, points, mark }) => (
        <li key={id}>
          <Link
            href={href}
            prefetch={false}
            className="flex items-center gap-3 px-4 py-3 -outline-offset-2 hover:bg-sunken"
          >
            <KindIcon kind={kind} />
            <span className="flex min-w-0 flex-1 flex-wrap items-center gap-x-4 gap-y-1.5">
              <span className="min-w-0 flex-1 basis-56 wrap-anywhere">
                <span className="block font-medium">{title}</span>
                <span className="block text-sm text-muted">
                  {withClass && `${className} · `}
                  <Due at={mark.dueAt} /> · {plural(points, 'point')}
                  {mark.attempts &&
                    ` · ${mark.attempts.used} of ${plural(mark.attempts.allowed, 'attempt')} used`}
                </span>
              </span>
              <MarkBadges mark={mark} points={points} />
            </span>
            <ChevronRight aria-hidden className="size-4 shrink-0 text-muted" />
          </Link>
        </li>
      ))}
    </ul>
  );
}

/** For the home page: what a learner's classes still expect of them. */
export function DueList({ items }: { items: DueItem[] }): ReactNode {
  if (items.length === 0) return null;
  const more = items.length - SHOWN_AT_HOME;
  const all = (
    <Link href="/classes" className="link text-sm">
      {more > 0 ? `${more} more in your classes` : 'Your classes'}
    </Link>
  );
  return (
    <Section title="Due in your classes" actions={all}>
      <AssignedItems items={items.slice(0, SHOWN_AT_HOME)} withClass />
    </Section>
  );
}
