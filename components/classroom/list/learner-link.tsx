import Link from 'next/link';
import type { ReactNode } from 'react';
import { Badge } from '../../ui/badge';
import { LinkWait } from '../../ui/link-wait';

interface LearnerLinkProps {
  classId: string;
  learner: { id: string; name: string; email: string; left?: boolean };
}

export function LearnerLink({ classId, learner }: LearnerLinkProps): ReactNode {
  return (
    <span className="flex min-w-0 items-center gap-1.5">
      <Link
        href={`/classes/${classId}/learners/${learner.id}`}
        prefetch={false}
        title={learner.email}
        className="scroll-mt-24 py-[3px] leading-4.5 font-medium wrap-anywhere hover:text-accent hover:underline"
      >
        {learner.name || learner.email}
        <LinkWait />
      </Link>
      {learner.left && <Badge>Left</Badge>}
    </span>
  );
}
