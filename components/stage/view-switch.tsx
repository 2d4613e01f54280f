import { Network, Server } from 'lucide-react';
import type { ReactNode } from 'react';
import type { StageView } from './stage-options';

const VIEWS = [
  ['owner', 'By owner', Network],
  ['node', 'By Node', Server],
] as const;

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
      {VIEWS.map(([value, label, Icon]) => (
        <button
          key={value}
          type="button"
          title={label}
          aria-pressed={view === value}
          onClick={() => onChange(value)}
          className="h-7 rounded-md px-2 text-xs font-medium whitespace-nowrap text-muted hover:text-ink aria-pressed:bg-raised aria-pressed:text-ink aria-pressed:shadow-card"
        >
          <Icon aria-hidden className="size-3.5 @2xl:hidden" />
          <span className="@max-2xl:sr-only">{label}</span>
        </button>
      ))}
    </div>
  );
}
