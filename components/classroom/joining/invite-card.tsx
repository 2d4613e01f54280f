'use client';

import { Presentation, RefreshCw } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ClassSummary } from '@/server/classrooms/classes';
import type { JoinAddress } from '@/server/classrooms/pages';
import { api } from '../../api/client';
import { Button, ButtonLink } from '../../ui/button';
import { Card } from '../../ui/card';
import { CopyButton } from '../../ui/copy-button';
import { Switch } from '../../ui/switch';
import { useAction } from '../use-action';
import { LocalOnlyNotice, QrCode, spacedCode } from './code';

const REPLACE = {
  title: 'Replace the code?',
  body: 'The old code, link and QR code stop working. Those who have joined stay in the class.',
  action: 'Replace code',
};

export function InviteCard({
  classroom,
  address,
}: {
  classroom: ClassSummary;
  address: JoinAddress;
}): ReactNode {
  const { run, runIf, busy } = useAction();
  const { id, teaching, archived } = classroom;
  if (!teaching || archived) return null;
  const link = address.base + teaching.joinCode;
  return (
    <Card className="flex items-start gap-6">
      <QrCode link={link} className="w-40 max-sm:hidden" />
      <div className="flex min-w-0 flex-1 flex-wrap items-start justify-between gap-4">
        <div className="min-w-0">
          <h2 className="eyebrow">Learners join with this code</h2>
          <p data-join-code className="mt-1 font-mono text-4xl font-semibold tracking-wide">
            {spacedCode(teaching.joinCode)}
          </p>
          <p className="mt-1 font-mono text-sm wrap-anywhere text-muted">{link}</p>
          <div className="mt-4 flex flex-wrap items-center gap-2">
            <ButtonLink href={`/classes/${id}/projector`} variant="primary">
              <Presentation /> Show on the projector
            </ButtonLink>
            <CopyButton text={link} label="Copy link" />
            <Button
              variant="ghost"
              onClick={() => runIf(REPLACE, () => api.classroom.replaceCode.mutate({ id }))}
            >
              <RefreshCw /> Replace code
            </Button>
          </div>
        </div>
        <div className="flex max-w-sm flex-col gap-4 lg:items-end">
          <Switch
            label="Open to new learners"
            checked={teaching.joinOpen}
            disabled={busy}
            onChange={(joinOpen) => run(() => api.classroom.update.mutate({ id, joinOpen }))}
          />
          {address.local && <LocalOnlyNotice />}
        </div>
      </div>
    </Card>
  );
}
