import { afterAll } from 'vitest';
import { DIRECT_ROUTES } from '@/server/http/direct-routes';
import { front } from '@/server/http/front';
import { listen } from '@/server/http/listen';

/** The real API on a real socket, on the test file's database. A stand-in answers for the pages. Returns its address. */
export async function serveApi() {
  const listening = await listen('127.0.0.1', 0);
  listening.answerWith(front(DIRECT_ROUTES, async (_request, response) => void response.end('a page')));
  afterAll(listening.drain);
  return `http://127.0.0.1:${listening.port}`;
}
