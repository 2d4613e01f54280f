'use client';

import { Tabs as Radix } from 'radix-ui';
import type { ReactNode } from 'react';

interface TabsProps {
  /** Names the row of tabs for screen readers. */
  label: string;
  tabs: { id: string; label: ReactNode; content: ReactNode }[];
  value?: string;
  onChange?: (id: string) => void;
  className?: string;
  panelClassName?: string;
}

export function Tabs({
  label,
  tabs,
  value,
  onChange,
  className,
  panelClassName = 'pt-5',
}: TabsProps): ReactNode {
  return (
    <Radix.Root value={value} defaultValue={tabs[0]?.id} onValueChange={onChange} className={className}>
      <Radix.List
        aria-label={label}
        className="flex shrink-0 gap-1 overflow-x-auto shadow-[inset_0_-1px_var(--color-line)]"
      >
        {tabs.map((tab) => (
          <Radix.Trigger
            key={tab.id}
            value={tab.id}
            className="flex h-10 items-center gap-1.5 border-b-2 border-transparent px-3 text-sm font-medium whitespace-nowrap text-muted -outline-offset-2 hover:text-ink data-[state=active]:border-accent data-[state=active]:text-ink [&_svg]:size-4"
          >
            {tab.label}
          </Radix.Trigger>
        ))}
      </Radix.List>
      {tabs.map((tab) => (
        <Radix.Content key={tab.id} value={tab.id} className={panelClassName}>
          {tab.content}
        </Radix.Content>
      ))}
    </Radix.Root>
  );
}
