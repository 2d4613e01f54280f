import type { ReactNode } from 'react';
import type { DueItem } from '@/server/classrooms/due';
import { ButtonLink } from '../../ui/button';
import { Notice } from '../../ui/notice';

/** For a quiz's practice page, lest someone take it there in the belief that it counts. */
export function PracticeNotice({ due, lessonId }: { due: DueItem[]; lessonId: string }): ReactNode {
  return due
    .filter(
      ({ kind, subject, attemptLimit }) => kind === 'quiz' && subject === lessonId && attemptLimit !== null,
    )
    .map(({ id, href, className }) => (
      <Notice
        key={id}
        tone="warn"
        title="This is practice"
        action={
          <ButtonLink href={href} size="sm">
            Go to the assignment
          </ButtonLink>
        }
      >
        {className} has assigned this quiz, and counts only attempts that you begin from the assignment.
      </Notice>
    ));
}
