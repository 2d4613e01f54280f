import next from 'next';
import { signInSecret } from '../auth/secret';
import { finishBackground } from '../background';
import { openDatabase } from '../db/open';
import { scheduleHousekeeping } from '../housekeeping';
import { addressesOf } from '../http/addresses';
import { DIRECT_ROUTES } from '../http/direct-routes';
import { front } from '../http/front';
import { listen } from '../http/listen';
import { describeError, log } from '../log';
import { answerTasks } from '../operator/channel';
import { settings } from '../settings';

/** Next reports a failed page on the console, message and all. Here that becomes a line of the log like any other. */
function logTheConsole(): void {
  for (const level of ['error', 'warn'] as const) {
    console[level] = (...parts: unknown[]) => {
      const error = parts.find((part) => part instanceof Error);
      log()[level](
        error ? { error: describeError(error) } : { text: String(parts[0]).slice(0, 200) },
        'page renderer',
      );
    };
  }
}

function announce(place: string): void {
  const { host, port, publicUrl } = settings();
  const { local, network } = addressesOf(host, port);
  const lines = [`Setpoint is ready at ${local}`];
  const forOthers = publicUrl ? [publicUrl] : network;
  if (forOthers.length > 0) lines.push(`Give your class this address: ${forOthers.join(' or ')}`);
  else if (host === '0.0.0.0') lines.push('This computer is on no network, so nobody else can reach it yet.');
  console.log([...lines, `Work is kept in ${place}.`].join('\n'));
}

function stopSignal(): Promise<NodeJS.Signals> {
  // The handlers stay: npm passes Ctrl-C on, so it arrives twice, and the second must not cut the stop short.
  return new Promise((resolve) => process.on('SIGTERM', resolve).on('SIGINT', resolve));
}

/** Serves until told to stop, then finishes what is under way. */
export async function start(root: string): Promise<void> {
  const listening = await listen(settings().host, settings().port);
  settings().port = listening.port;
  const database = await openDatabase(root);
  const stopped = stopSignal();
  await signInSecret();
  if (database.lock) answerTasks(database.lock.listener);

  const pages = next({ dir: root, hostname: settings().host, port: listening.port, quiet: true });
  await pages.prepare();
  logTheConsole();
  listening.answerWith(front(DIRECT_ROUTES, pages.getRequestHandler()));
  const stopHousekeeping = scheduleHousekeeping();
  announce(database.place);

  log().info({ signal: await stopped }, 'stopping');
  stopHousekeeping();
  await listening.drain();
  await finishBackground();
  await database.close();
}
