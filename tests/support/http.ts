import { randomUUID } from 'node:crypto';
import { request, type IncomingHttpHeaders } from 'node:http';
import { text as readText } from 'node:stream/consumers';

/** A client with a cookie jar, as curl would be. */
export class Client {
  cookie = '';

  constructor(
    public url: string,
    readonly headers: Record<string, string> = {},
  ) {}

  async fetch(path: string, init: RequestInit & { headers?: Record<string, string> } = {}) {
    const headers = { ...(this.cookie ? { cookie: this.cookie } : {}), ...this.headers, ...init.headers };
    const response = await fetch(this.url + path, { redirect: 'manual', ...init, headers });
    const session = response.headers.getSetCookie().findLast((line) => line.includes('session_token='));
    if (session) this.cookie = session.split(';')[0];
    return response;
  }

  post(path: string, body: unknown = {}, headers: Record<string, string> = {}) {
    return this.fetch(path, {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...headers },
      body: JSON.stringify(body),
    });
  }

  /** Calls a sign-in endpoint, and throws if it refuses. */
  async auth(path: string, body: unknown = {}) {
    return jsonOf(await this.post(`/api/auth/${path}`, body));
  }

  async mutate(procedure: string, input: unknown = {}) {
    return (await jsonOf(await this.post(`/api/trpc/${procedure}`, input))).result.data;
  }

  async query(procedure: string, input?: unknown) {
    const search = input === undefined ? '' : `?input=${encodeURIComponent(JSON.stringify(input))}`;
    return (await jsonOf(await this.fetch(`/api/trpc/${procedure}${search}`))).result.data;
  }
}

async function jsonOf(response: Response) {
  const text = await response.text();
  if (!response.ok) throw new Error(`${response.status} ${text}`);
  return JSON.parse(text);
}

export const PASSWORD = 'desired and observed';

export function newEmail() {
  return `${randomUUID().slice(0, 13)}@example.test`;
}

/** A client that has signed up, or upgrades `client` from a guest. */
export async function signedUp(url: string, client = new Client(url)) {
  const email = newEmail();
  await client.auth('sign-up/email', { name: 'Learner', email, password: PASSWORD });
  return Object.assign(client, { email });
}

export async function guestAt(url: string) {
  const client = new Client(url);
  await client.auth('sign-in/anonymous');
  return client;
}

/** A POST with headers that fetch will not send as told, such as Host. With `open`, the body is never finished. */
export function rawPost(url: string, headers: Record<string, string>, body: string, { open = false } = {}) {
  return new Promise<{ status?: number; headers: IncomingHttpHeaders; text: string }>((resolve, reject) => {
    const outgoing = request(url, { method: 'POST', agent: false, headers }, async (response) => {
      resolve({ status: response.statusCode, headers: response.headers, text: await readText(response) });
      outgoing.destroy();
    });
    outgoing.on('error', reject).write(body);
    if (!open) outgoing.end();
  });
}
