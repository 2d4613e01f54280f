import { type ReactNode, useState } from 'react';
import { LIMITS } from '@/lib/limits';
import type { Mark } from '@/lib/school/progress/marks';
import type { AssignmentView } from '@/server/classrooms/assignments/marking';
import { api } from '../../api/client';
import { TextField } from '../../ui/field';
import { MarkBadges } from '../assignments/mark-badges';
import { DateField, fromLocalInput, toLocalInput } from '../date-field';
import { FormDialog } from '../form-dialog';
import { ReplayLink } from '../learner/replay-link';
import { Due } from '../when';

export interface Adjusting {
  learner: { id: string; name: string };
  assignment: AssignmentView;
  mark: Mark;
}

export function AdjustDialog({
  classId,
  learner,
  assignment,
  mark,
  onClose,
}: Adjusting & { classId: string; onClose: () => void }): ReactNode {
  const [score, setScore] = useState(mark.overridden ? String(mark.score) : '');
  const [extendedTo, setExtendedTo] = useState(mark.extended ? toLocalInput(mark.dueAt) : '');
  const [extra, setExtra] = useState(String(mark.attempts?.extra ?? 0));
  const save = (): Promise<unknown> =>
    api.classroom.adjust.mutate({
      assignmentId: assignment.id,
      memberId: learner.id,
      override: score === '' ? null : Number(score),
      extendedTo: fromLocalInput(extendedTo),
      extraAttempts: Number(extra),
    });

  return (
    <FormDialog
      title={learner.name}
      description={
        <>
          {assignment.title}
          <span className="block">
            <Due at={assignment.dueAt} />
          </span>
        </>
      }
      action="Save"
      onClose={onClose}
      onSubmit={save}
    >
      <div className="flex items-center justify-between gap-2">
        <MarkBadges mark={mark} points={assignment.points} />
        {mark.handedIn && <ReplayLink classId={classId} memberId={learner.id} scenarioId={mark.handedIn} />}
      </div>
      <TextField
        type="number"
        label={`Score, out of ${assignment.points}`}
        hint={
          assignment.kind === 'scenario'
            ? 'A scenario has no score until you give it one.'
            : 'Leave it empty to use what their work earns.'
        }
        min={0}
        max={LIMITS.assignmentPoints}
        step="any"
        value={score}
        onChange={(event) => setScore(event.target.value)}
      />
      {assignment.dueAt !== null && (
        <DateField label="Extend the due date to" value={extendedTo} onChange={setExtendedTo} />
      )}
      {mark.attempts && (
        <TextField
          type="number"
          label="Extra attempts"
          hint={`They have used ${mark.attempts.used} of ${mark.attempts.allowed}.`}
          min={0}
          max={LIMITS.assignmentAttempts}
          value={extra}
          onChange={(event) => setExtra(event.target.value)}
        />
      )}
    </FormDialog>
  );
}
