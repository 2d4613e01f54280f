import { Play } from 'lucide-react';
import type { ReactNode } from 'react';
import { ButtonLink } from '../../ui/button';
import { LinkWait } from '../../ui/link-wait';

export function ReplayLink({
  classId,
  memberId,
  scenarioId,
}: Record<'classId' | 'memberId' | 'scenarioId', string>): ReactNode {
  return (
    <ButtonLink
      href={`/classes/${classId}/learners/${memberId}/replays/${scenarioId}`}
      prefetch={false}
      size="sm"
    >
      <Play /> Replay
      <LinkWait />
    </ButtonLink>
  );
}
