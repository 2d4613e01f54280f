import type { ReactNode } from 'react';
import type { LearnerReplay } from '@/server/classrooms/reports/replay';
import { BackLink } from '../../ui/back-link';
import { Replay } from '../../workbench/replay';

export function LearnerReplayView({
  memberId,
  replay,
}: {
  memberId: string;
  replay: LearnerReplay;
}): ReactNode {
  const aside = (
    <>
      <BackLink href={`/classes/${replay.classroomId}/learners/${memberId}`}>{replay.learner}</BackLink>
      <h1 className="text-xl font-semibold tracking-tight wrap-anywhere">{replay.title}</h1>
      <p className="mt-1 text-sm text-muted">
        A replay of their commands, one at a time. It leaves out any that they rewound.
      </p>
    </>
  );
  return (
    <div className="h-below-header">
      <Replay history={replay.history} aside={aside} />
    </div>
  );
}
