import { router, userProcedure } from '../../trpc/trpc';
import { overviewOf } from './review';

export const progressRouter = router({
  get: userProcedure.query(({ ctx }) => overviewOf(ctx.user.id)),
});
