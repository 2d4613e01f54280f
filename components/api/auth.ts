/** Fired on `window` when a visitor has just become a guest. */
export const BECAME_GUEST = 'setpoint:became-guest';

/** A refusal from one of the sign-in endpoints. */
export class AuthError extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

type AuthPath =
  | 'sign-in/anonymous'
  | 'sign-in/email'
  | 'sign-up/email'
  | 'sign-out'
  | 'update-user'
  | 'change-password'
  | 'request-password-reset'
  | 'reset-password';

/** Calls better-auth directly: its own client would weigh on every page for these few requests. */
export async function callAuth(path: AuthPath, body: Record<string, string | boolean> = {}): Promise<void> {
  const response = await fetch(`/api/auth/${path}`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body: JSON.stringify(body),
  });
  if (response.ok) return;
  const { code, message }: { code?: string; message?: string } = await response.json();
  throw new AuthError(code ?? 'REFUSED', message ?? 'The server refused the request.');
}
