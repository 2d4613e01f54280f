import type { ReactNode } from 'react';
import type { LearnerReplay } from '@/server/classrooms/reports/replay';
import { BenchHeading } from '../../workbench/heading';
import { Replay } from '../../workbench/replay';

export function LearnerReplayView({
  memberId,
  replay,
}: {
  memberId: string;
  replay: LearnerReplay;
}): ReactNode {
  const header = (
    <div className="flex min-w-0 items-center gap-2">
      <BenchHeading
        back={{
          href: `/classes/${replay.classroomId}/learners/${memberId}`,
          label: `Back to ${replay.learner}`,
        }}
      >
        {`${replay.learner}: ${replay.title}`}
      </BenchHeading>
    </div>
  );
  const aside = (
    <p className="text-sm text-muted">
      A replay of their commands, one at a time. It leaves out any that they rewound.
    </p>
  );
  return (
    <div className="h-below-header">
      <Replay history={replay.history} {...{ header, aside }} />
    </div>
  );
}
