'use client';

import { ChevronLeft } from 'lucide-react';
import Link from 'next/link';
import { useEffect, useState, type ReactNode } from 'react';
import type { OpenScenario } from '@/server/scenarios/scenarios';
import { buttonClass } from '../ui/button';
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

  const heading = (
    <>
      <Link
        href="/sandbox"
        aria-label="All scenarios"
        title="All scenarios"
        className={buttonClass({ variant: 'ghost', size: 'sm' }, 'square')}
      >
        <ChevronLeft />
      </Link>
      <h1 className="truncate font-semibold tracking-tight text-nowrap">{name}</h1>
    </>
  );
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
