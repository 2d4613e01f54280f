import clsx from 'clsx';
import { ChevronDown } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { Field, INPUT_CLASS, splitFieldProps, type FieldProps } from './field';

/** The browser's own list, which is the best one on a phone. Its children are `<option>`s. */
export function Select(props: FieldProps & ComponentProps<'select'>): ReactNode {
  const [field, select] = splitFieldProps(props);
  return (
    <Field {...field}>
      {(control) => (
        <div className="relative">
          <select className={clsx(INPUT_CLASS, 'h-9 appearance-none pr-8')} {...control} {...select} />
          <ChevronDown
            aria-hidden
            className="pointer-events-none absolute top-2.5 right-2.5 size-4 text-muted"
          />
        </div>
      )}
    </Field>
  );
}
