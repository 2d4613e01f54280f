import type { ReactNode } from 'react';

/** The file that the first step applies, on a stage that has nothing else to show yet. */
export function ManifestView({ name, text }: { name: string; text: string }): ReactNode {
  return (
    <figure className="card flex max-h-full min-h-0 min-w-64 flex-col overflow-hidden text-left @max-2xl:w-full">
      <figcaption className="flex justify-between gap-8 border-b px-4 py-1.5 text-xs @max-2xl:px-2.5 @max-2xl:py-1 text-muted">
        <span className="font-mono font-medium text-ink">{name}</span>
        Not applied yet
      </figcaption>
      <pre
        tabIndex={0}
        className="min-h-0 overflow-auto px-4 py-2 text-xs leading-[1.0625rem] text-muted -outline-offset-2 @max-2xl:columns-2 @max-2xl:gap-x-1.5 @max-2xl:[column-rule:1px_solid_var(--color-line)] @max-2xl:px-2.5 @max-2xl:py-1.5 @max-2xl:text-[0.65625rem]/[0.84rem]"
      >
        {text.split(/(?<=: )(.+)/).map((part, index) =>
          index % 2 ? (
            <span key={index} className="font-semibold text-accent">
              {part}
            </span>
          ) : (
            part
          ),
        )}
      </pre>
    </figure>
  );
}
