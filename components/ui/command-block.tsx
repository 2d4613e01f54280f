import clsx from 'clsx';
import { Fragment, type ReactNode } from 'react';

interface CommandBlockProps {
  commands: readonly string[];
  /** The index of the command that is playing; the others are dimmed. */
  active?: number;
  className?: string;
}

/** Wraps between words, never at the dashes of a flag. */
export function CommandWords({ command }: { command: string }): ReactNode {
  return command.split(' ').map((word, place) => (
    <Fragment key={place}>
      {place > 0 && ' '}
      <span className="inline-block max-w-full align-top wrap-anywhere">{word}</span>
    </Fragment>
  ));
}

/** Commands as typed at a prompt. */
export function CommandBlock({ commands, active, className }: CommandBlockProps): ReactNode {
  return (
    <div
      className={clsx(
        'flex flex-col gap-1 rounded-control bg-term px-3 py-2 font-mono text-xs leading-[1.125rem]',
        className,
      )}
    >
      {commands.map((command, index) => (
        <div
          key={index}
          className={clsx(
            'flex gap-2',
            active === undefined || active === index ? 'text-term-ink' : 'text-term-muted',
          )}
        >
          <span aria-hidden className="text-term-accent select-none">
            {active === index ? '›' : '$'}
          </span>
          <code className="min-w-0">
            <CommandWords command={command} />
          </code>
        </div>
      ))}
    </div>
  );
}
