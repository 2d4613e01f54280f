import { publicProcedure, router } from '../trpc/trpc';

export const accountRouter = router({
  me: publicProcedure.query(({ ctx }) => ctx.user),
});
