import { ArrowRight, Eye, Save, Shuffle } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import { plural } from '@/lib/text/plural';
import type { QuizOverview } from '@/server/learning/quizzes/overview';
import { PracticeNotice } from '../classroom/assignments/practice-notice';
import { Badge } from '../ui/badge';
import { Card } from '../ui/card';
import { LocalTime } from '../ui/local-time';
import { Notice } from '../ui/notice';
import { Page, Section } from '../ui/page';
import type { Starter } from './quiz-page';
import { FirstAndBest } from './score';
import { StartButton } from './start-button';

const PROMISES = [
  {
    Icon: Shuffle,
    text: 'Each question is a small cluster and a few commands. A retake brings new clusters.',
  },
  { Icon: Eye, text: 'You answer each one once. Then you can read why, and watch it play out.' },
  { Icon: Save, text: 'There is no time limit. Every answer is saved, so you can stop and come back.' },
];

function Attempts({ quiz }: { quiz: QuizOverview }): ReactNode {
  return (
    <ol className="card flex flex-col divide-y overflow-hidden">
      {quiz.attempts
        .map(({ id, assignmentId, score, answered, total, startedAt, finishedAt }, index) => (
          <li key={id}>
            <Link
              href={`/lessons/${quiz.lessonId}/quiz?${assignmentId ? `assignment=${assignmentId}&` : ''}attempt=${id}`}
              prefetch={false}
              className="flex flex-wrap items-center gap-x-3 gap-y-1 px-4 py-3 text-sm -outline-offset-2 hover:bg-sunken"
            >
              <span className="font-medium">Attempt {index + 1}</span>
              <LocalTime value={startedAt} format="relative" className="text-muted" />
              {assignmentId && <Badge tone="accent">Assigned</Badge>}
              <span className="ml-auto font-medium tabular-nums">
                {finishedAt ? (
                  `${score} of ${total}`
                ) : (
                  <Badge tone="warn">{`${answered} of ${total} answered`}</Badge>
                )}
              </span>
              <ArrowRight aria-hidden className="size-4 text-muted" />
            </Link>
          </li>
        ))
        .reverse()}
    </ol>
  );
}

function AssignmentNotice({ quiz: { lessonId, assignment } }: { quiz: QuizOverview }): ReactNode {
  const practise = (
    <Link href={`/lessons/${lessonId}/quiz`} className="link">
      Practise
    </Link>
  );
  if (!assignment) {
    return (
      <Notice tone="warn" title="This assignment is not yours">
        Sign in with the account that joined the class. {practise} in the meantime.
      </Notice>
    );
  }
  const { attempts, dueAt } = assignment.mark;
  return (
    <Notice tone="accent" title={`This counts for ${assignment.className}`}>
      {dueAt !== null && (
        <p>
          Due <LocalTime value={new Date(dueAt)} />.
        </p>
      )}
      {attempts && (
        <p>
          You have begun {attempts.used} of {plural(attempts.allowed, 'attempt')}. {practise} as often as you
          like: that uses none.
        </p>
      )}
    </Notice>
  );
}

interface OverviewProps {
  quiz: QuizOverview;
  assignmentId: string | null;
  starter: Starter;
}

export function Overview({ quiz, assignmentId, starter }: OverviewProps): ReactNode {
  const alike = quiz.attempts.filter((attempt) => attempt.assignmentId === assignmentId);
  const action = alike.some(({ finishedAt }) => !finishedAt)
    ? 'Go on with the quiz'
    : alike.length
      ? 'Take it again'
      : 'Start the quiz';
  return (
    <Page
      width="narrow"
      back={{ href: `/lessons/${quiz.lessonId}`, label: 'Back to the lesson' }}
      title={`Quiz: ${quiz.lessonTitle}`}
      lead={`${quiz.questions} questions on what the controller does next. A pass is ${quiz.passPercent}%.`}
    >
      {assignmentId ? (
        <AssignmentNotice quiz={quiz} />
      ) : (
        <PracticeNotice due={quiz.due} lessonId={quiz.lessonId} />
      )}
      <Card className="grid gap-6 sm:grid-cols-[1fr_15rem]">
        <ul className="flex flex-col gap-3.5 text-sm">
          {PROMISES.map(({ Icon, text }) => (
            <li key={text} className="flex items-center gap-3">
              <span className="grid size-8 shrink-0 place-items-center rounded-full bg-accent-soft text-accent">
                <Icon aria-hidden className="size-4" />
              </span>
              {text}
            </li>
          ))}
        </ul>
        <div className="flex flex-col justify-between gap-3">
          <FirstAndBest first={quiz.first} best={quiz.best} />
          <StartButton starter={starter} variant="primary" size="lg">
            {action}
          </StartButton>
        </div>
      </Card>
      {quiz.attempts.length > 0 && (
        <Section title="Your attempts" lead="Each is kept with its questions as they were asked.">
          <Attempts quiz={quiz} />
        </Section>
      )}
    </Page>
  );
}
