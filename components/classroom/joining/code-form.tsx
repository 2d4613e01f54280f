'use client';

import { useRouter } from 'next/navigation';
import { type ReactNode, useState, useTransition } from 'react';
import { Button } from '../../ui/button';
import { TextField } from '../../ui/field';

export function CodeForm(): ReactNode {
  const router = useRouter();
  const [typed, setTyped] = useState('');
  const [busy, startTransition] = useTransition();
  const code = typed.replace(/^.*\/join\//, '').replace(/[^a-z0-9]/gi, '');
  return (
    <form
      className="flex items-start gap-2"
      onSubmit={(event) => {
        event.preventDefault();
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
        value={typed}
        onChange={(event) => setTyped(event.target.value)}
        className="flex-1 [&_input:not(:placeholder-shown)]:font-mono [&_input:not(:placeholder-shown)]:uppercase"
      />
      <Button type="submit" busy={busy}>
        Find class
      </Button>
    </form>
  );
}
