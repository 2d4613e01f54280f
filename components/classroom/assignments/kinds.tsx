import { BookOpen, Boxes, ListChecks, Target } from 'lucide-react';
import type { ReactNode } from 'react';
import type { AssignmentView } from '@/server/classrooms/assignments/marking';

export type Kind = AssignmentView['kind'];

export const KINDS = {
  lesson: {
    name: 'Lesson',
    Icon: BookOpen,
    scoring: 'Each step that is watched earns its share of the points.',
  },
  quiz: {
    name: 'Quiz',
    Icon: ListChecks,
    scoring: 'Scored by the best or the first attempt, as you choose under Grades.',
  },
  challenge: {
    name: 'Challenge',
    Icon: Target,
    scoring: 'Solving it earns all the points. Hints cost nothing.',
  },
  scenario: {
    name: 'Scenario',
    Icon: Boxes,
    scoring: 'Each learner works on a copy and hands it in. You replay and score it.',
  },
};

export function KindIcon({ kind }: { kind: Kind }): ReactNode {
  const { Icon, name } = KINDS[kind];
  return (
    <span
      role="img"
      aria-label={name}
      className="grid size-9 shrink-0 place-items-center rounded-control bg-accent-soft text-accent"
    >
      <Icon aria-hidden className="size-4.5" />
    </span>
  );
}
