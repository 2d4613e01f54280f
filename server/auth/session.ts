import { createHmac, timingSafeEqual } from 'node:crypto';
import { unescape as unescapeCookie } from 'node:querystring';
import { connection } from '../db/connection';
import { Refusal } from '../refusal';
import { settings } from '../settings';
import { signInSecret } from './secret';

export const COOKIE_PREFIX = 'setpoint';

export interface Viewer {
  id: string;
  name: string;
  /** A guest's is a placeholder, never to be shown or mailed. */
  email: string;
  isGuest: boolean;
}

export interface SignIn {
  sessionId: string;
  user: Viewer;
}

export function sessionCookieName(): string {
  return `${settings().https ? '__Secure-' : ''}${COOKIE_PREFIX}.session_token`;
}

/** The token in better-auth's cookie, if the signature after it is ours. */
async function signedToken(cookies: string): Promise<string | undefined> {
  const start = `${sessionCookieName()}=`;
  const cookie = cookies.split(/;\s*/).find((part) => part.startsWith(start));
  if (!cookie) return undefined;
  const [token = '', signature = ''] = cookie.slice(start.length).split('.');
  const given = Buffer.from(unescapeCookie(signature), 'base64');
  const expected = createHmac('sha256', await signInSecret())
    .update(token)
    .digest();
  return given.length === expected.length && timingSafeEqual(given, expected) ? token : undefined;
}

// Times are stored in UTC with no zone, as Prisma writes them.
const NOW = `(now() AT TIME ZONE 'UTC')`;

const FIND = `
  SELECT s.id AS "sessionId", u.id, u.name, u.email, u."isAnonymous" AS "isGuest",
         s."updatedAt" < ${NOW} - interval '1 day' AS "seenLongAgo"
  FROM "Session" s JOIN "User" u ON u.id = s."userId"
  WHERE s.token = $1 AND s."expiresAt" > ${NOW}`;

const MARK_SEEN = `
  WITH seen AS (UPDATE "Session" SET "updatedAt" = ${NOW} WHERE id = $1 RETURNING "userId")
  UPDATE "User" SET "lastSeenAt" = ${NOW} WHERE id IN (SELECT "userId" FROM seen)`;

/**
 * Who sent these cookies. Every request asks, so this is one plain query and not a trip through
 * better-auth; nothing is cached, so a sign-out holds at once on every instance.
 */
export async function findSignIn(cookies: string | null): Promise<SignIn | null> {
  const token = cookies && (await signedToken(cookies));
  if (!token) return null;
  const [row] = await connection().query<Viewer & { sessionId: string; seenLongAgo: boolean }>(FIND, [token]);
  if (!row) return null;
  const { sessionId, seenLongAgo, ...user } = row;
  if (seenLongAgo) await connection().query(MARK_SEEN, [sessionId]);
  return { sessionId, user };
}

export async function viewerOf(request: Request): Promise<Viewer | null> {
  return (await findSignIn(request.headers.get('cookie')))?.user ?? null;
}

export function signedOut(): Refusal {
  return new Refusal('signed-out', 'You are signed out. Sign in to go on.');
}
