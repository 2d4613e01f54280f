import { parseDuration } from '../printing/time';
import type { Context } from './context';
import { CommandError } from './errors';
import type { Flag } from './flags';

export const TIMEOUT: Flag = {
  name: 'timeout',
  type: 'string',
  help: 'Give up after this much simulated time, such as 30s or 5m.',
};

/** In seconds; undefined for no limit, which `--timeout=0` also means. */
export function timeoutOf({ flags }: Context): number | undefined {
  return parseDuration(flags.text('timeout') ?? '0') || undefined;
}

/** Lets time pass until `isMet`, which may print as it looks. Fails if it never is. */
export function waitFor(context: Context, isMet: () => boolean, timeout = timeoutOf(context)): void {
  const outcome = context.session.watch(isMet, timeout);
  if (outcome === 'met') return;
  const messages = {
    timeout: 'timed out waiting for the condition',
    calm: "stopped waiting, since nothing more happens for now. 'kubectl describe' says what is holding it up, and 'sim next' skips to the next timer.",
    paused: "stopped waiting, since time passes here only when told to: try 'sim tick' or 'sim wait 30s'.",
    budget:
      'stopped waiting, since this takes long. The cluster goes on; run the command again to follow it.',
  };
  throw new CommandError(messages[outcome]);
}
