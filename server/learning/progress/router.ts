import { router, userProcedure } from '../../trpc/trpc';
import { overviewOf } from './overview';

export const progressRouter = router({
  get: userProcedure.query(({ ctx }) => overviewOf(ctx.user.id)),
});
