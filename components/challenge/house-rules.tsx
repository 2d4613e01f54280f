import Link from 'next/link';
import type { ReactNode } from 'react';
import type { ChallengeView } from '@/server/learning/challenges/attempts';
import { RichText } from '../ui/rich-text';

export function HouseRules({
  challenge: { allowedSim, lessonId, step },
}: {
  challenge: ChallengeView;
}): ReactNode {
  return (
    <p className="text-xs leading-5 text-muted">
      <RichText
        text={`You have all of \`kubectl\`, and ${allowedSim.map((start) => `\`sim ${start}\``).join(', ')}. `}
      />
      <Link href={`/lessons/${lessonId}?step=${step}`} prefetch={false} className="link">
        Step {step} of the lesson
      </Link>{' '}
      has the background.
    </p>
  );
}
