import { Share2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { ScenarioCard } from '@/server/scenarios/scenarios';
import { ShareDialog } from '../shares/share-dialog';
import { Button } from '../ui/button';
import { headOf } from '../workbench/session/moments';
import type { Bench } from '../workbench/session/use-bench';
import { ScenarioMenu } from './scenario-menu';

interface ScenarioToolsProps {
  scenario: ScenarioCard;
  bench: Bench;
  onRenamed: (name: string) => void;
}

/** Sharing, and the menu, for a scenario that is open. */
export function ScenarioTools({ scenario, bench, onRenamed }: ScenarioToolsProps): ReactNode {
  const [sharing, setSharing] = useState(false);
  const { moment, history, player } = bench;
  return (
    <>
      <Button
        size="sm"
        variant="primary"
        onClick={() => {
          player.pause();
          setSharing(true);
        }}
      >
        <Share2 aria-hidden />
        <span className="@max-md:sr-only">Share</span>
      </Button>
      <ScenarioMenu variant="secondary" scenario={scenario} moment={moment} onRenamed={onRenamed} />
      {sharing && (
        <ShareDialog
          scenario={scenario}
          moment={moment}
          head={headOf(history)}
          onClose={() => setSharing(false)}
        />
      )}
    </>
  );
}
