// Between Node's streams and the Request and Response that handlers deal in.
import type { IncomingMessage, ServerResponse } from 'node:http';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { tooLarge } from './guards';

/** A Request needs an origin. Handlers never show it, so the real one is not needed. */
export const INNER_ORIGIN = 'http://setpoint.invalid';

const compress = promisify(gzip);
/** Below this, compressing costs the server more than it saves the network. */
const COMPRESS_FROM_BYTES = 16 * 1024;

/** Counts as it reads, since a chunked body declares no length. */
function readBody(request: IncomingMessage, limit: number): Promise<Buffer<ArrayBuffer>> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let bytes = 0;
    request.on('data', (chunk: Buffer) => {
      bytes += chunk.length;
      if (bytes > limit) reject(tooLarge(limit));
      else chunks.push(chunk);
    });
    request.on('end', () => resolve(Buffer.concat(chunks)));
    request.on('error', reject);
  });
}

export async function toRequest(request: IncomingMessage, limit: number): Promise<Request> {
  const { method = 'GET', url } = request;
  const headers = Object.entries(request.headers).map(([name, value]): [string, string] => [
    name,
    String(value),
  ]);
  const body = method === 'GET' || method === 'HEAD' ? undefined : await readBody(request, limit);
  return new Request(INNER_ORIGIN + url, { method, headers, body });
}

export async function send(answer: Response, response: ServerResponse): Promise<void> {
  let body: Buffer = Buffer.from(await answer.arrayBuffer());
  response.statusCode = answer.status;
  for (const [name, value] of answer.headers) response.appendHeader(name, value);
  response.setHeader('cache-control', 'no-store');
  if (body.length >= COMPRESS_FROM_BYTES && response.req.headers['accept-encoding']?.includes('gzip')) {
    body = await compress(body, { level: 1 });
    response.setHeader('content-encoding', 'gzip');
  }
  response.end(body);
}
