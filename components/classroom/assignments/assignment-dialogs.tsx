import Link from 'next/link';
import { type ReactNode, useState } from 'react';
import { LIMITS } from '@/lib/limits';
import type { LessonOutline } from '@/lib/school/progress/work';
import type { AssignmentView } from '@/server/classrooms/assignments/marking';
import { api } from '../../api/client';
import { TextField } from '../../ui/field';
import { Notice } from '../../ui/notice';
import { Select } from '../../ui/select';
import { DateField, fromLocalInput, toLocalInput } from '../date-field';
import { FormDialog } from '../form-dialog';
import { Segmented } from '../segmented';
import { type Kind, KINDS } from './kinds';

/** What an instructor can assign. */
export interface Assignable {
  lessons: LessonOutline[];
  shares: { id: string; title: string }[];
}

interface Typed {
  title: string;
  points: string;
  dueAt: string;
  attemptLimit: string;
}

function settingsOf(
  typed: Typed,
  kind: Kind,
): { title?: string; points: number; dueAt: string | null; attemptLimit: number | null } {
  return {
    title: typed.title.trim() || undefined,
    points: Number(typed.points),
    dueAt: fromLocalInput(typed.dueAt),
    attemptLimit: kind === 'quiz' && typed.attemptLimit ? Number(typed.attemptLimit) : null,
  };
}

function SettingsFields({
  kind,
  typed,
  onChange,
}: {
  kind: Kind;
  typed: Typed;
  onChange: (typed: Typed) => void;
}): ReactNode {
  const bind = (
    field: keyof Typed,
  ): { value: string; onChange: (event: { target: { value: string } }) => void } => ({
    value: typed[field],
    onChange: ({ target }) => onChange({ ...typed, [field]: target.value }),
  });
  return (
    <>
      <div className="grid items-start gap-4 sm:grid-cols-[7rem_1fr]">
        <TextField
          type="number"
          label="Points"
          required
          min={0}
          max={LIMITS.assignmentPoints}
          step="any"
          {...bind('points')}
        />
        <DateField
          label="Due (optional)"
          value={typed.dueAt}
          onChange={(dueAt) => onChange({ ...typed, dueAt })}
        />
      </div>
      <div className="grid items-start gap-4 sm:auto-cols-fr sm:grid-flow-col">
        <TextField
          label="Title (optional)"
          hint="Names the gradebook’s column."
          maxLength={LIMITS.nameLength}
          {...bind('title')}
        />
        {kind === 'quiz' && (
          <TextField
            type="number"
            label="Attempt limit (optional)"
            hint="With a limit, practice does not count."
            min={1}
            max={LIMITS.assignmentAttempts}
            {...bind('attemptLimit')}
          />
        )}
      </div>
    </>
  );
}

function subjectsOf(kind: Kind, { lessons, shares }: Assignable): { id: string; title: string }[] {
  if (kind === 'scenario') return shares;
  return kind === 'challenge' ? lessons.flatMap(({ challenges }) => challenges) : lessons;
}

function optionsOf(subjects: { id: string; title: string }[]): ReactNode {
  return subjects.map(({ id, title }) => (
    <option key={id} value={id}>
      {title}
    </option>
  ));
}

export function NewAssignmentDialog({
  classId,
  assignable,
  onClose,
}: {
  classId: string;
  assignable: Assignable;
  onClose: () => void;
}): ReactNode {
  const [kind, setKind] = useState<Kind>('lesson');
  const [chosen, setChosen] = useState('');
  const [typed, setTyped] = useState<Typed>({ title: '', points: '10', dueAt: '', attemptLimit: '' });
  const subjects = subjectsOf(kind, assignable);
  const subject = (subjects.find(({ id }) => id === chosen) ?? subjects[0])?.id ?? '';
  const kinds = (Object.keys(KINDS) as Kind[]).map((value) => ({ value, label: KINDS[value].name }));

  return (
    <FormDialog
      title="New assignment"
      action="Assign"
      size="md"
      disabled={!subject}
      onClose={onClose}
      onSubmit={() => api.classroom.assign.mutate({ id: classId, kind, subject, ...settingsOf(typed, kind) })}
    >
      <Segmented label="Kind" options={kinds} value={kind} onChange={setKind} />
      {subject ? (
        <Select
          label={`Which ${kind}`}
          hint={KINDS[kind].scoring}
          value={subject}
          onChange={(event) => setChosen(event.target.value)}
        >
          {kind === 'challenge'
            ? assignable.lessons.map(({ id, title, challenges }) => (
                <optgroup key={id} label={title}>
                  {optionsOf(challenges)}
                </optgroup>
              ))
            : optionsOf(subjects)}
        </Select>
      ) : (
        <Notice title="You have not shared a scenario yet">
          Set one up in the{' '}
          <Link href="/sandbox" className="link">
            sandbox
          </Link>{' '}
          and share it, with the task in its note. It can then be assigned here.
        </Notice>
      )}
      <SettingsFields kind={kind} typed={typed} onChange={setTyped} />
    </FormDialog>
  );
}

export function EditAssignmentDialog({
  assignment,
  onClose,
}: {
  assignment: AssignmentView;
  onClose: () => void;
}): ReactNode {
  const { id, kind, title, points, dueAt, attemptLimit } = assignment;
  const [typed, setTyped] = useState<Typed>({
    title,
    points: String(points),
    dueAt: toLocalInput(dueAt),
    attemptLimit: String(attemptLimit ?? ''),
  });
  return (
    <FormDialog
      title="Edit assignment"
      description={KINDS[kind].scoring}
      action="Save"
      size="md"
      onClose={onClose}
      onSubmit={() => api.classroom.updateAssignment.mutate({ assignmentId: id, ...settingsOf(typed, kind) })}
    >
      <SettingsFields kind={kind} typed={typed} onChange={setTyped} />
    </FormDialog>
  );
}
