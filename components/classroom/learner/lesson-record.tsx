import { Check, ChevronRight, Target } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Standing } from '@/lib/school/progress/standing';
import { plural } from '@/lib/text/plural';
import type { Answer } from '@/server/classrooms/reports/answers';
import type { LearnerRecord } from '@/server/classrooms/reports/record';
import { Badge } from '../../ui/badge';
import { Section } from '../../ui/page';
import { StepsCell } from '../progress/cells';
import { Ago } from '../when';
import { AnswerList } from './answer-list';
import { ReplayLink } from './replay-link';

function Answers({
  title,
  answers,
  children,
}: {
  title: ReactNode;
  answers: Answer[];
  children: ReactNode;
}): ReactNode {
  return (
    <details className="group">
      <summary className="flex list-none flex-wrap items-center gap-2 px-4 py-3 text-sm -outline-offset-2 hover:bg-sunken">
        <ChevronRight aria-hidden className="size-4 text-muted transition-transform group-open:rotate-90" />
        <span className="flex-1 font-medium">{title}</span>
        {children}
      </summary>
      <AnswerList answers={answers} />
    </details>
  );
}

interface LessonRecordProps {
  lesson: LearnerRecord['record'][number];
  standing: Standing;
  whose: { classId: string; memberId: string };
}

export function LessonRecord({ lesson, standing, whose }: LessonRecordProps): ReactNode {
  const { predictions, quizzes, attempts } = lesson;
  if (!standing.started)
    return (
      <Section title={lesson.title} lead="Not started.">
        {null}
      </Section>
    );
  const summary = (
    <>
      {standing.complete && (
        <Badge tone="good">
          <Check aria-hidden /> Complete
        </Badge>
      )}
      <span aria-hidden className="text-sm text-muted">
        {standing.steps.filter(Boolean).length} of {standing.steps.length} steps
      </span>
      <StepsCell lesson={lesson} standing={standing} />
    </>
  );
  return (
    <Section title={lesson.title} actions={summary}>
      <div className="card divide-y overflow-hidden empty:hidden">
        {predictions.length > 0 && (
          <Answers title="Predictions" answers={predictions}>
            <Badge>
              {predictions.filter(({ correct }) => correct).length} of {predictions.length} right
            </Badge>
          </Answers>
        )}
        {quizzes.map(({ answers, finished, score, total, answered, assigned, at }, index) => (
          <Answers
            key={index}
            answers={answers}
            title={
              <>
                Quiz attempt {index + 1}{' '}
                <span className="font-normal text-muted">
                  · <Ago at={at} />
                </span>
              </>
            }
          >
            {assigned && <Badge tone="accent">Assigned</Badge>}
            <Badge>
              {finished ? `${score} of ${total} right` : `Unfinished: ${answered} of ${total} answered`}
            </Badge>
          </Answers>
        ))}
        {attempts.map(({ scenarioId, challenge, commands, hints, solved, at, replayable }) => (
          <div key={scenarioId} className="flex flex-wrap items-center gap-2 px-4 py-2 text-sm">
            <Target role="img" aria-label="Challenge" className="size-4 text-muted" />
            <p className="min-w-0 flex-1 basis-56 py-1">
              <span className="font-medium">
                {lesson.challenges.find(({ id }) => id === challenge)?.title}
              </span>{' '}
              <span className="text-muted">
                · {plural(commands, 'command')}, {plural(hints, 'hint')} · <Ago at={at} />
              </span>
            </p>
            <Badge tone={solved ? 'good' : 'warn'}>{solved ? 'Solved' : 'Unsolved'}</Badge>
            {replayable && <ReplayLink {...whose} scenarioId={scenarioId} />}
          </div>
        ))}
      </div>
    </Section>
  );
}
