import type { IncomingHttpHeaders, IncomingMessage } from 'node:http';
import { KIB, MIB, sizeText } from '@/lib/text/sizes';
import { Refusal } from '../refusal';
import { settings } from '../settings';

/** The largest body, by the start of the path. JSON and base64 make a file larger than its own limit. */
const BODY_LIMITS: [prefix: string, bytes: number][] = [
  ['/api/scenarios/import', 40 * MIB],
  ['/api/trpc/', 4 * MIB],
  ['/', 16 * KIB],
];

export function bodyLimit(path: string): number {
  return BODY_LIMITS.find(([prefix]) => path.startsWith(prefix))?.[1] ?? 0;
}

export function tooLarge(limit: number): Refusal {
  return new Refusal('too-large', `The request is larger than the limit of ${sizeText(limit)}.`);
}

/** Browsers say where a request comes from. A client that does not, such as curl, carries nobody else's cookies. */
function isForeign(headers: IncomingHttpHeaders): boolean {
  const source = headers.origin ?? headers.referer;
  if (source === undefined) return /^(cross|same)-site$/.test(String(headers['sec-fetch-site']));
  if (!URL.canParse(source)) return true;
  const { origin, host } = new URL(source);
  const { publicUrl } = settings();
  if (origin === publicUrl) return false;
  // Plain http on the public host is not the site, where the site is https.
  return host !== headers.host || (publicUrl !== undefined && new URL(publicUrl).host === host);
}

/** Refuses on the headers alone, before any of the body is read. */
export function guard({ method, headers }: IncomingMessage, path: string): void {
  if (method === 'TRACE') throw new Refusal('invalid', 'Setpoint does not answer TRACE.');
  if (method !== 'GET' && method !== 'HEAD' && isForeign(headers)) {
    throw new Refusal(
      'forbidden',
      'This request came from another site. If Setpoint is behind a proxy, set SETPOINT_URL to its public address.',
    );
  }
  if (Number(headers['content-length']) > bodyLimit(path)) throw tooLarge(bodyLimit(path));
}
