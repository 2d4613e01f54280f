'use client';

import { useState, type ReactNode } from 'react';
import type { GuestWork } from '@/server/accounts/guest-work';
import { api, errorText } from '../api/client';
import { Button } from '../ui/button';
import { Notice } from '../ui/notice';

/** Asks what becomes of the work that a guest did in this browser, then goes to `next`. */
export function MergeQuestion({ work, next }: { work: GuestWork[]; next: string }): ReactNode {
  const [merging, setMerging] = useState<boolean>();
  const [error, setError] = useState<string>();

  async function answer(merge: boolean): Promise<void> {
    setMerging(merge);
    try {
      await api.account.settleGuestWork.mutate({ merge });
      window.location.replace(next);
    } catch (fault) {
      setError(errorText(fault));
      setMerging(undefined);
    }
  }

  return (
    <div className="flex flex-col gap-4">
      <dl className="divide-y rounded-card border bg-page text-sm">
        {work.map(({ label, count }) => (
          <div key={label} className="flex justify-between gap-4 px-4 py-2.5">
            <dt>{label}</dt>
            <dd className="font-semibold tabular-nums">{count}</dd>
          </div>
        ))}
      </dl>
      {error && <Notice tone="bad">{error}</Notice>}
      <div className="flex flex-col gap-2">
        <Button
          variant="primary"
          size="lg"
          busy={merging === true}
          disabled={merging === false}
          onClick={() => answer(true)}
        >
          Yes, add it to my account
        </Button>
        <Button size="lg" busy={merging === false} disabled={merging === true} onClick={() => answer(false)}>
          No, leave it out
        </Button>
      </div>
      <p className="text-[0.8125rem] text-muted">
        Either way, you keep all that your account already has. Work that is left out cannot be opened again.
      </p>
    </div>
  );
}
