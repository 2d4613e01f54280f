import { callAuth } from '../api/auth';

/** Loads the page afresh, so that nothing of this user stays in memory for the next one. */
export async function signOut(): Promise<void> {
  await callAuth('sign-out');
  window.location.replace('/');
}
