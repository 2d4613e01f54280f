import { router } from '../trpc/trpc';

export const classroomRouter = router({});
