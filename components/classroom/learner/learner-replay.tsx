import { ChevronLeft } from 'lucide-react';
import type { ReactNode } from 'react';
import type { LearnerReplay } from '@/server/classrooms/reports/learner';
import { ButtonLink } from '../../ui/button';
import { Replay } from '../../workbench/replay';

export function LearnerReplayView({
  memberId,
  replay,
}: {
  memberId: string;
  replay: LearnerReplay;
}): ReactNode {
  return (
    <div className="flex flex-col gap-2 p-3 lg:h-below-header">
      <div className="flex flex-wrap items-center gap-2">
        <ButtonLink
          href={`/classes/${replay.classroomId}/learners/${memberId}`}
          variant="ghost"
          className="max-w-full"
        >
          <ChevronLeft /> <span className="truncate">{replay.learner}</span>
        </ButtonLink>
        <h1 className="text-lg font-semibold tracking-tight wrap-anywhere">Replay: {replay.title}</h1>
      </div>
      <div className="min-h-0 flex-1">
        <Replay history={replay.history} />
      </div>
    </div>
  );
}
