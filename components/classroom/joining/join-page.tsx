import Link from 'next/link';
import type { ReactNode } from 'react';
import type { JoinState } from '@/server/classrooms/pages';
import { ButtonLink } from '../../ui/button';
import { Card } from '../../ui/card';
import { Notice } from '../../ui/notice';
import { Page } from '../../ui/page';
import { CodeForm } from './code-form';
import { JoinButton } from './join-button';
import { WhatIsSeen } from './what-is-seen';

export function AskForCode({ why }: { why?: string }): ReactNode {
  return (
    <Page title="Join a class" lead="Type the code that your instructor gave you." width="form">
      <Card className="flex flex-col gap-4">
        {why && <Notice tone="bad">{why}</Notice>}
        <CodeForm />
      </Card>
    </Page>
  );
}

export function Invited({
  code,
  invitation,
  account,
}: { code: string } & Extract<JoinState, { state: 'invited' }>): ReactNode {
  const signIn = `/sign-in?next=${encodeURIComponent(`/join/${code}`)}`;
  return (
    <Page
      eyebrow="You are invited to"
      title={invitation?.name ?? 'A class'}
      lead={invitation && `With ${invitation.instructors.join(', ')}`}
      width="form"
    >
      <Card className="-mt-3 flex flex-col gap-4">
        <WhatIsSeen />
        {account ? (
          <>
            <JoinButton code={code} />
            <p className="text-center text-sm wrap-anywhere text-muted">
              As {account.name}, {account.email}
            </p>
          </>
        ) : (
          <>
            <ButtonLink href={`${signIn}&mode=sign-up`} variant="primary" size="lg">
              Sign up to join
            </ButtonLink>
            <p className="text-center text-sm text-muted">
              Use the address that your school has for you. Have an account?{' '}
              <Link href={signIn} className="link">
                Sign in
              </Link>
            </p>
          </>
        )}
      </Card>
    </Page>
  );
}
