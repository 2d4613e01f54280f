'use client';

import type { ReactNode } from 'react';
import { callAuth } from '../api/auth';
import { ButtonLink } from '../ui/button';
import { Entrance } from './entrance';
import { Form } from './form';
import { PasswordField } from './password-field';
import { signInLink } from './sign-in-link';

/** `email` is the account that the token is for, if the token is still good. */
export function ResetPassword({ token, email }: { token: string; email?: string }): ReactNode {
  if (!email) {
    return (
      <Entrance title="This link no longer works" lead="A reset link works once, and only for a while.">
        <ButtonLink variant="primary" size="lg" href={signInLink('/', 'forgot')}>
          Get a new link
        </ButtonLink>
      </Entrance>
    );
  }
  return (
    <Entrance
      title="Choose a new password"
      lead={`For ${email}. Every device that is signed in will be signed out.`}
    >
      <Form
        action="Change password"
        onSubmit={async (field) => {
          await callAuth('reset-password', { token, newPassword: field('password') });
          window.location.replace('/sign-in?reset=1');
        }}
      >
        <PasswordField label="New password" name="password" isNew />
      </Form>
    </Entrance>
  );
}
