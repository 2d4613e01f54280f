import { handleAuth } from '../auth/handler';
import { handleTrpc } from '../trpc/handler';
import type { DirectRoutes } from './front';
import { handleHealth } from './health';

/** The busy routes skip Next, which costs more than they do. app/api mounts the same handlers for development. */
export const DIRECT_ROUTES: DirectRoutes = [
  ['/api/trpc/', handleTrpc],
  ['/api/auth/', handleAuth],
  ['/api/health', handleHealth],
];
