import type { ReactNode } from 'react';
import type { StageView } from './stage-options';

const VIEWS: [StageView, string][] = [
  ['owner', 'By owner'],
  ['node', 'By Node'],
];

export function ViewSwitch({
  view,
  onChange,
}: {
  view: StageView;
  onChange: (view: StageView) => void;
}): ReactNode {
  return (
    <div
      role="group"
      aria-label="Arrange the stage"
      className="flex shrink-0 rounded-control border bg-sunken p-px"
    >
      {VIEWS.map(([value, label]) => (
        <button
          key={value}
          type="button"
          aria-pressed={view === value}
          onClick={() => onChange(value)}
          className="h-6 rounded-md px-2 text-xs font-medium text-muted hover:text-ink aria-pressed:bg-raised aria-pressed:text-ink aria-pressed:shadow-card"
        >
          {label}
        </button>
      ))}
    </div>
  );
}
