import clsx from 'clsx';
import type { ReactNode } from 'react';

interface SwitchProps {
  label: ReactNode;
  checked: boolean;
  onChange: (checked: boolean) => void;
  disabled?: boolean;
  className?: string;
}

export function Switch({ label, checked, onChange, disabled, className }: SwitchProps): ReactNode {
  return (
    <button
      type="button"
      role="switch"
      aria-checked={checked}
      disabled={disabled}
      onClick={() => onChange(!checked)}
      className={clsx(
        'inline-flex min-h-6 items-center gap-2 rounded-control text-left text-sm disabled:opacity-50',
        className,
      )}
    >
      <span
        className={clsx(
          'flex h-4.5 w-8 shrink-0 items-center rounded-full p-0.5 transition-colors',
          checked ? 'bg-accent' : 'bg-edge',
        )}
      >
        <span
          className={clsx(
            'size-3.5 rounded-full bg-surface motion-safe:transition-transform',
            checked && 'translate-x-3.5',
          )}
        />
      </span>
      {label}
    </button>
  );
}
