'use client';

import clsx from 'clsx';
import { Eye, EyeOff } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { IconButton } from '../ui/button';
import { Field, INPUT_CLASS } from '../ui/field';

interface PasswordFieldProps {
  label: string;
  name: string;
  /** A password that is being chosen, and not recalled. */
  isNew?: boolean;
}

export function PasswordField({ label, name, isNew }: PasswordFieldProps): ReactNode {
  const [shown, setShown] = useState(false);
  return (
    <Field label={label} hint={isNew && 'At least 8 characters. A few words make a good one.'}>
      {(control) => (
        <div className="relative">
          <input
            {...control}
            name={name}
            type={shown ? 'text' : 'password'}
            autoComplete={isNew ? 'new-password' : 'current-password'}
            autoCapitalize="none"
            spellCheck={false}
            required
            minLength={isNew ? 8 : undefined}
            className={clsx(INPUT_CLASS, 'h-9 pr-10')}
          />
          <IconButton
            label={shown ? 'Hide what is typed' : 'Show what is typed'}
            size="sm"
            className="absolute top-0.5 right-0.5"
            onClick={() => setShown(!shown)}
          >
            {shown ? <EyeOff /> : <Eye />}
          </IconButton>
        </div>
      )}
    </Field>
  );
}
