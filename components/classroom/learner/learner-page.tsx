'use client';

import { type ReactNode, useState } from 'react';
import type { LearnerRecord } from '@/server/classrooms/reports/record';
import { Button } from '../../ui/button';
import { Notice } from '../../ui/notice';
import { Page, Section } from '../../ui/page';
import { KindIcon } from '../assignments/kinds';
import { MarkBadges } from '../assignments/mark-badges';
import { ClassTitle } from '../class-title';
import { AdjustDialog, type Adjusting } from '../grades/adjust-dialog';
import { Ago, Due } from '../when';
import { LessonRecord } from './lesson-record';
import { ReplayLink } from './replay-link';

/** One learner, as their instructor sees them. */
export function LearnerPage({ learner }: { learner: LearnerRecord }): ReactNode {
  const { id, name, email, classroom, latest, assignments } = learner;
  const [adjusting, setAdjusting] = useState<Adjusting>();
  const whose = { classId: classroom.id, memberId: id };
  const lead = (
    <span className="wrap-anywhere">
      {email} ·{' '}
      {latest ? (
        <>
          Last active <Ago at={latest.at} />: {latest.doing}
        </>
      ) : (
        'Has not started'
      )}
    </span>
  );
  return (
    <Page
      title={<ClassTitle name={name} simulated={classroom.simulated} />}
      lead={lead}
      back={{ href: `/classes/${classroom.id}`, label: classroom.name }}
    >
      {learner.stuck && (
        <Notice tone="warn" title="May want a hand">
          {learner.stuck}
        </Notice>
      )}
      {learner.left && (
        <Notice title="No longer in the class">
          This is what they had finished by then. Later work is private.
        </Notice>
      )}
      {assignments.length > 0 && (
        <Section title="Assignments">
          <ul className="card divide-y">
            {assignments.map(({ mark, ...assignment }) => (
              <li key={assignment.id} className="flex flex-wrap items-center gap-x-3 gap-y-2 px-4 py-2.5">
                <KindIcon kind={assignment.kind} />
                <div className="min-w-0 flex-1 basis-56 text-sm wrap-anywhere">
                  <p className="font-medium">{assignment.title}</p>
                  <p className="text-muted">
                    <Due at={mark.dueAt} />
                  </p>
                </div>
                <MarkBadges mark={mark} points={assignment.points} />
                {mark.handedIn && <ReplayLink {...whose} scenarioId={mark.handedIn} />}
                <Button
                  size="sm"
                  className="ml-auto"
                  aria-label={`Adjust ${assignment.title}`}
                  onClick={() => setAdjusting({ learner, assignment, mark })}
                >
                  Adjust
                </Button>
              </li>
            ))}
          </ul>
        </Section>
      )}
      {learner.record.map((lesson, index) => {
        const standing = learner.lessons[index];
        return standing && <LessonRecord key={lesson.id} lesson={lesson} standing={standing} whose={whose} />;
      })}
      {adjusting && (
        <AdjustDialog classId={classroom.id} {...adjusting} onClose={() => setAdjusting(undefined)} />
      )}
    </Page>
  );
}
