'use client';

import { useRouter } from 'next/navigation';
import { type ReactNode, useTransition } from 'react';
import { Button } from '../../ui/button';
import { TextField } from '../../ui/field';

export function CodeForm(): ReactNode {
  const router = useRouter();
  const [busy, startTransition] = useTransition();
  return (
    <form
      className="flex items-start gap-2"
      onSubmit={(event) => {
        event.preventDefault();
        const typed = String(new FormData(event.currentTarget).get('code'));
        const code = typed.replace(/^.*\/join\//, '').replace(/[^a-z0-9]/gi, '');
        startTransition(() => router.push(`/join/${code.toUpperCase()}`));
      }}
    >
      <TextField
        label="Class code"
        hideLabel
        placeholder="Class code"
        required
        autoCapitalize="characters"
        autoComplete="off"
        spellCheck={false}
        maxLength={200}
        name="code"
        className="flex-1 [&_input:not(:placeholder-shown)]:font-mono [&_input:not(:placeholder-shown)]:uppercase"
      />
      <Button type="submit" busy={busy}>
        Find class
      </Button>
    </form>
  );
}
