import { Presentation } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import type { ClassSummary } from '@/server/classrooms/classes';
import { ButtonLink } from '../ui/button';
import { Notice } from '../ui/notice';
import { Page } from '../ui/page';
import { ClassMenu } from './class-menu';
import { ClassTitle } from './class-title';
import { spacedCode } from './joining/code';

const TABS = {
  Progress: '',
  Insights: '/insights',
  Assignments: '/assignments',
  Grades: '/grades',
  People: '/people',
};

interface ClassFrameProps {
  classroom: ClassSummary;
  tab: keyof typeof TABS;
  children: ReactNode;
}

/** What an instructor's pages of one class have in common. */
export function ClassFrame({ classroom, tab, children }: ClassFrameProps): ReactNode {
  const { id, teaching, archived } = classroom;
  const actions = (
    <>
      {teaching && !archived && (
        <ButtonLink href={`/classes/${id}/projector`}>
          <Presentation />
          {teaching.joinOpen ? (
            <>
              Show code <span className="font-mono text-accent">{spacedCode(teaching.joinCode)}</span>
            </>
          ) : (
            'Joining is closed'
          )}
        </ButtonLink>
      )}
      <ClassMenu classroom={classroom} />
    </>
  );
  return (
    <Page
      title={<ClassTitle {...classroom} />}
      back={{ href: '/classes', label: 'Classes' }}
      actions={actions}
      width="wide"
    >
      <nav
        aria-label="This class"
        className="-mt-4 -mb-2 flex overflow-x-auto shadow-[inset_0_-1px_var(--color-line)] max-sm:justify-between sm:gap-1"
      >
        {Object.entries(TABS).map(([name, path]) => (
          <Link
            key={name}
            href={`/classes/${id}${path}`}
            aria-current={name === tab ? 'page' : undefined}
            className="flex h-10 items-center border-b-2 border-transparent px-1.5 text-sm font-medium text-muted -outline-offset-2 hover:text-ink aria-[current]:border-accent aria-[current]:text-ink sm:px-3"
          >
            {name}
          </Link>
        ))}
      </nav>
      {archived && (
        <Notice title="This class is archived">
          Nobody can join, and work done since then is not shown. Restore it from the class’s menu.
        </Notice>
      )}
      {children}
    </Page>
  );
}
