import Link from 'next/link';
import type { ReactNode } from 'react';
import type { DueItem } from '@/server/classrooms/due';
import { Section } from '../ui/page';
import { AssignedItems } from './assignments/assigned-items';

const SHOWN_AT_HOME = 5;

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
