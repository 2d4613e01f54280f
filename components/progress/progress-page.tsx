import { ArrowRight, PartyPopper } from 'lucide-react';
import Link from 'next/link';
import type { ReactNode } from 'react';
import type { NextMove, Overview, ReviewItem } from '@/server/learning/progress/overview';
import { ButtonLink } from '../ui/button';
import { EmptyState } from '../ui/empty-state';
import { Notice } from '../ui/notice';
import { Page, Section } from '../ui/page';
import { RichText } from '../ui/rich-text';
import { LessonCard } from './lesson-card';

const MOST_TO_REVIEW = 6;

function Next({ move }: { move: NextMove | null }): ReactNode {
  if (!move) {
    return (
      <EmptyState
        icon={<PartyPopper />}
        title="You have done it all"
        action={<ButtonLink href="/sandbox">Open the sandbox</ButtonLink>}
      >
        Every lesson is complete, and every challenge is solved. Try your own manifests next.
      </EmptyState>
    );
  }
  return (
    <div className="flex flex-wrap items-center justify-between gap-3 rounded-card bg-accent-soft px-5 py-4">
      <div>
        <h2 className="eyebrow">Up next</h2>
        <p className="font-semibold">{move.title}</p>
      </div>
      <ButtonLink href={move.href} variant="primary">
        {move.action}
        <ArrowRight aria-hidden />
      </ButtonLink>
    </div>
  );
}

function ReviewCard({ href, lessonTitle, stepNumber, stepTitle, missed }: ReviewItem): ReactNode {
  return (
    <Link
      href={href}
      prefetch={false}
      className="card flex h-full flex-col gap-1 p-4 text-sm transition-colors hover:border-accent"
    >
      <p className="text-xs text-muted">{lessonTitle}</p>
      <h3 className="font-semibold">
        Step {stepNumber}: <RichText text={stepTitle} />
      </h3>
      {missed.map(({ title, misconception }) => (
        <p key={title} className="text-muted">
          <strong className="font-medium text-bad">{misconception ? 'Not so:' : 'Missed:'}</strong>{' '}
          <RichText text={`${misconception ?? title}.`} />
        </p>
      ))}
      {missed.length === 0 && <p className="text-muted">Your prediction here was not what happened.</p>}
    </Link>
  );
}

interface ProgressPageProps {
  overview: Overview;
  /** What "complete" means. */
  rule: string;
  isVisitor: boolean;
}

export function ProgressPage({
  overview: { lessons, review, next },
  rule,
  isVisitor,
}: ProgressPageProps): ReactNode {
  const complete = lessons.filter(({ completion }) => completion.complete).length;
  return (
    <Page title="My progress" lead={rule}>
      {isVisitor && (
        <Notice
          action={
            <ButtonLink size="sm" href="/sign-in?next=/progress">
              Sign in
            </ButtonLink>
          }
        >
          Your progress is kept from your first step. If you have been here before, sign in to see it.
        </Notice>
      )}
      <Next move={next} />
      {review.length > 0 && (
        <Section
          title="Worth another look"
          lead="The mistakes behind your wrong answers. A step leaves this list once you get its quiz questions right."
        >
          <ul className="grid gap-3 sm:grid-cols-2 lg:grid-cols-3">
            {review.slice(0, MOST_TO_REVIEW).map((item) => (
              <li key={item.href}>
                <ReviewCard {...item} />
              </li>
            ))}
          </ul>
        </Section>
      )}
      <Section title="Lessons" lead={`${complete} of ${lessons.length} complete`}>
        {lessons.map((lesson) => (
          <LessonCard key={lesson.id} lesson={lesson} />
        ))}
      </Section>
    </Page>
  );
}
