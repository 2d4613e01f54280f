'use client';

import clsx from 'clsx';
import { useRouter } from 'next/navigation';
import { type ReactNode, useTransition } from 'react';
import { readJoinCode } from '@/lib/text/join-code';
import { Button } from '../../ui/button';
import { TextField } from '../../ui/field';

interface CodeFormProps {
  /** For a page that asks for nothing else. */
  large?: boolean;
  /** A code that led nowhere, kept so that one wrong letter can be mended. */
  refused?: { code: string; why: string };
}

export function CodeForm({ large, refused }: CodeFormProps): ReactNode {
  const router = useRouter();
  const [busy, startTransition] = useTransition();
  return (
    <form
      className={clsx('flex', large ? 'flex-col gap-3' : 'items-start gap-2')}
      onSubmit={(event) => {
        event.preventDefault();
        const code = readJoinCode(String(new FormData(event.currentTarget).get('code')));
        startTransition(() => router.push(`/join/${code}`));
      }}
    >
      <TextField
        label="Class code"
        hideLabel
        placeholder={large ? 'XXXX-XXXX' : 'Class code'}
        required
        autoFocus={large}
        autoCapitalize="characters"
        autoComplete="off"
        spellCheck={false}
        maxLength={200}
        name="code"
        defaultValue={refused?.code}
        error={refused?.why}
        className={
          large
            ? '[&_input]:h-16 [&_input]:text-center [&_input]:font-mono [&_input]:text-3xl [&_input]:tracking-widest [&_input]:uppercase'
            : 'flex-1 [&_input:not(:placeholder-shown)]:font-mono [&_input:not(:placeholder-shown)]:uppercase'
        }
      />
      <Button type="submit" busy={busy} {...(large && { variant: 'primary', size: 'lg' })}>
        Find class
      </Button>
    </form>
  );
}
