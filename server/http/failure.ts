import { isOutage } from '../db/outage';
import { describeError, log } from '../log';
import { Refusal, REFUSALS } from '../refusal';

export const UNEXPECTED = 'Something went wrong on the server. Please try again.';

/** The refusal that an error amounts to. Anything else is a fault: it is logged, and the user learns nothing of it. */
export function refusalFor(error: unknown, where: string): Refusal | undefined {
  if (error instanceof Refusal) return error;
  if (isOutage(error)) {
    log().warn({ where, error: { ...describeError(error), stack: undefined } }, 'database unavailable');
    return new Refusal('unavailable', 'The database is not answering. Try again in a moment.', 5);
  }
  log().error({ where, error: describeError(error) }, 'request failed');
  // A developer needs the message; the log leaves it out because it may quote a user's input.
  if (process.env.NODE_ENV === 'development') console.error(error);
  return undefined;
}

/** Answers a thrown error as `{ code, message }`, with its status. */
export function failureResponse(error: unknown, where: string): Response {
  const refusal = refusalFor(error, where);
  if (!refusal) return Response.json({ code: 'INTERNAL_SERVER_ERROR', message: UNEXPECTED }, { status: 500 });
  const { status, code } = REFUSALS[refusal.kind];
  const wait = refusal.retryAfterSeconds;
  return Response.json(
    { code, message: refusal.message },
    { status, headers: wait ? { 'retry-after': String(wait) } : {} },
  );
}
