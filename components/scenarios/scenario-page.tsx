'use client';

import { useEffect, useState, type ReactNode } from 'react';
import type { OpenScenario } from '@/server/scenarios/scenarios';
import { BenchHeading } from '../workbench/heading';
import { Workbench } from '../workbench/workbench';
import { listFreshness } from './list-freshness';
import { ScenarioTools } from './scenario-tools';

export function ScenarioPage({
  scenario,
  autoPlay,
}: {
  scenario: OpenScenario;
  autoPlay: boolean;
}): ReactNode {
  const [name, setName] = useState(scenario.name);
  // The address only says where to open. A reload should show the newest moment.
  useEffect(() => {
    if (location.search) history.replaceState(null, '', location.pathname);
    listFreshness.isStale = true;
  }, []);

  const heading = <BenchHeading back={{ href: '/sandbox', label: 'All scenarios' }}>{name}</BenchHeading>;
  return (
    <div className="h-below-header">
      <Workbench
        {...{ scenario, heading, autoPlay }}
        tools={(bench) => (
          <ScenarioTools scenario={{ ...scenario, name }} bench={bench} onRenamed={setName} />
        )}
      />
    </div>
  );
}
