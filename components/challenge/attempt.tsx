import { ChevronLeft, RotateCcw } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { ChallengeView } from '@/server/learning/challenges/attempts';
import type { OpenScenario } from '@/server/scenarios/scenarios';
import { Button, ButtonLink } from '../ui/button';
import { confirm } from '../ui/confirm';
import { Workbench } from '../workbench/workbench';
import { ChallengePanel } from './panel';

interface AttemptProps {
  challenge: ChallengeView;
  scenario: OpenScenario;
  onRestart: (leaving: string) => void;
}

export function ChallengeAttempt({ challenge: opened, scenario, onRestart }: AttemptProps): ReactNode {
  const [challenge, setChallenge] = useState(opened);

  async function restart(): Promise<void> {
    const body =
      'You get the cluster as it was at the start. This attempt stays on your record, and so do the hints you have seen.';
    if (await confirm({ title: 'Start again?', body, action: 'Start again' })) onRestart(scenario.id);
  }

  return (
    <Workbench
      scenario={scenario}
      asideName="Goal"
      view={challenge.view}
      allowedSim={challenge.allowedSim}
      heading={
        <>
          <ButtonLink href="/challenges" variant="ghost" size="sm" aria-label="All challenges">
            <ChevronLeft aria-hidden />
          </ButtonLink>
          <h1 className="truncate font-semibold tracking-tight">{challenge.title}</h1>
        </>
      }
      tools={() => (
        <Button size="sm" onClick={() => void restart()}>
          <RotateCcw aria-hidden />
          Start again
        </Button>
      )}
      aside={(bench) => <ChallengePanel challenge={challenge} bench={bench} onChange={setChallenge} />}
    />
  );
}
