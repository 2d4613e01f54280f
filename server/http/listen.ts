import { once } from 'node:events';
import http from 'node:http';
import type { AddressInfo } from 'node:net';
import { OperatorError } from '../operator-error';
import type { Listener } from './front';

/** Longer than a proxy keeps an idle connection, so that it is never the server that hangs up first. */
const KEEP_ALIVE_MS = 95_000;
const DRAIN_MS = 25_000;

interface Listening {
  server: http.Server;
  port: number;
  /** Until this is called, requests wait. */
  answerWith(listener: Listener): void;
  /** Takes no new request, and resolves when those under way are answered. */
  drain(): Promise<void>;
}

function explain(error: NodeJS.ErrnoException, host: string, port: number): OperatorError {
  switch (error.code) {
    case 'EADDRINUSE':
      return new OperatorError(
        `Port ${port} is already in use. Stop what is using it, or choose another with PORT or --port.`,
      );
    case 'EACCES':
      return new OperatorError(
        `This user may not listen on port ${port}. Choose one above 1023 with PORT or --port.`,
      );
    default:
      return new OperatorError(
        `Cannot listen on ${host} (${error.code}). HOST must be an address of this computer.`,
      );
  }
}

/** Takes the port at once, so that a port in use is reported before anything slow is done. */
export async function listen(host: string, port: number): Promise<Listening> {
  let answerWith: Listening['answerWith'] = () => undefined;
  const ready = new Promise<Listener>((resolve) => (answerWith = resolve));
  const underWay = new Set<http.ServerResponse>();
  let draining = false;

  const server = http.createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, (request, response) => {
    underWay.add(response);
    if (draining) response.setHeader('connection', 'close');
    response.once('close', () => {
      underWay.delete(response);
      if (draining && underWay.size === 0) server.closeAllConnections();
    });
    void ready.then((listener) => listener(request, response));
  });
  await once(server.listen({ host, port, backlog: 2048 }), 'listening').catch(
    (error: NodeJS.ErrnoException) => {
      throw explain(error, host, port);
    },
  );

  async function drain(): Promise<void> {
    draining = true;
    const closed = once(server.close(), 'close');
    for (const response of underWay) if (!response.headersSent) response.setHeader('connection', 'close');
    const deadline = setTimeout(() => server.closeAllConnections(), underWay.size > 0 ? DRAIN_MS : 0);
    await closed;
    clearTimeout(deadline);
  }

  return { server, port: (server.address() as AddressInfo).port, answerWith, drain };
}
