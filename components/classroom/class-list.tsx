import Link from 'next/link';
import type { ReactNode } from 'react';
import { plural } from '@/lib/text/plural';
import type { ClassSummary } from '@/server/classrooms/classes';
import { Badge } from '../ui/badge';
import { Section } from '../ui/page';
import { spacedCode } from './joining/code';

function ClassCard({ id, name, teaching, instructors, archived, simulated }: ClassSummary): ReactNode {
  return (
    <Link
      href={`/classes/${id}`}
      className="card flex h-full flex-col gap-1 p-4 wrap-anywhere transition-colors hover:border-accent"
    >
      <span className="font-semibold">{name}</span>
      <span className="text-sm text-muted">
        {teaching ? plural(teaching.learners, 'learner') : `With ${instructors.join(', ')}`}
      </span>
      <span className="mt-auto flex flex-wrap gap-1.5 pt-3">
        <Badge tone={teaching ? 'accent' : 'neutral'}>{teaching ? 'You teach' : 'You are a learner'}</Badge>
        {simulated && <Badge tone="warn">Simulated learners</Badge>}
        {teaching?.joinOpen && !archived && (
          <Badge className="font-mono">{spacedCode(teaching.joinCode)}</Badge>
        )}
      </span>
    </Link>
  );
}

export function ClassList({ title, classes }: { title: string; classes: ClassSummary[] }): ReactNode {
  if (classes.length === 0) return null;
  return (
    <Section title={title}>
      <ul className="grid gap-3 sm:grid-cols-2 lg:grid-cols-3">
        {classes.map((classroom) => (
          <li key={classroom.id}>
            <ClassCard {...classroom} />
          </li>
        ))}
      </ul>
    </Section>
  );
}
