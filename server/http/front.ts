import type { IncomingMessage, ServerResponse } from 'node:http';
import { log } from '../log';
import { Refusal } from '../refusal';
import { settings } from '../settings';
import { ADDRESS_HEADER, addressBehindProxies } from './client-address';
import { INNER_ORIGIN, send, toRequest } from './exchange';
import { failureResponse } from './failure';
import { bodyLimit, guard } from './guards';
import { setPagePolicy, setSecurityHeaders } from './security-headers';

export type Listener = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

/** Handlers that are called without going through Next, by the start of their path. */
export type DirectRoutes = [prefix: string, handle: (request: Request) => Promise<Response>][];

const SLOW_MS = 1000;

/** A path fit for the log. Share ids and join codes open doors, so only fixed parts are kept. */
function routeOf(path: string): string {
  return path
    .split('/', path.startsWith('/api/') ? 4 : 2)
    .join('/')
    .replace(/^(\/api\/(?!trpc\/|auth\/)[^/]*).*/, '$1')
    .slice(0, 100);
}

function logWhenDone({ method }: IncomingMessage, response: ServerResponse, path: string): void {
  const started = performance.now();
  response.once('finish', () => {
    const ms = Math.round(performance.now() - started);
    const status = response.statusCode;
    log()[status >= 400 || ms >= SLOW_MS ? 'info' : 'debug'](
      { method, route: routeOf(path), status, ms },
      'request',
    );
  });
}

/** The path as Next and tRPC will understand it, with any `..` resolved. Next takes a broken escape for a fault. */
function pathOf({ url = '' }: IncomingMessage): string {
  if (!url.startsWith('/')) throw new Refusal('invalid', 'The request has no path.');
  const { pathname } = new URL(INNER_ORIGIN + url);
  try {
    decodeURIComponent(pathname);
  } catch {
    throw new Refusal('invalid', 'This address is not complete. Check that all of it was copied.');
  }
  return pathname;
}

/** What every request passes: headers and guards, then a direct route, or else `pages`. */
export function front(direct: DirectRoutes, pages: Listener): Listener {
  return async (request, response) => {
    const { headers, socket } = request;
    try {
      setSecurityHeaders(response);
      const path = pathOf(request);
      logWhenDone(request, response, path);
      guard(request, path);
      const forwardedFor = String(headers['x-forwarded-for'] ?? '');
      headers[ADDRESS_HEADER] = addressBehindProxies(
        socket.remoteAddress ?? '',
        forwardedFor,
        settings().proxies,
      );

      const handle = direct.find(([prefix]) => path.startsWith(prefix))?.[1];
      if (handle) return await send(await handle(await toRequest(request, bodyLimit(path))), response);
      if (headers['transfer-encoding']) throw new Refusal('invalid', 'This request needs a Content-Length.');
      setPagePolicy(request, response);
      await pages(request, response);
    } catch (error) {
      if (response.headersSent || socket.destroyed) return void response.destroy();
      await send(failureResponse(error, 'front'), response);
    }
  };
}
