import { betterAuth } from 'better-auth';
import { prismaAdapter } from 'better-auth/adapters/prisma';
import { anonymous } from 'better-auth/plugins/anonymous';
import { db } from '../db/client';
import { signInSecret } from './secret';
import { COOKIE_PREFIX } from './session';

export async function handleAuth(request: Request): Promise<Response> {
  return betterAuth({
    baseURL: 'http://127.0.0.1:3100',
    trustedOrigins: ['http://localhost:3100'],
    secret: await signInSecret(),
    database: prismaAdapter(db(), { provider: 'postgresql' }),
    emailAndPassword: { enabled: true },
    rateLimit: { enabled: false },
    advanced: { cookiePrefix: COOKIE_PREFIX },
    plugins: [anonymous({ generateName: () => 'Guest', disableDeleteAnonymousUser: true })],
  }).handler(request);
}
