import { z } from 'zod';
import { db } from '../../db/client';
import { router, userProcedure } from '../../trpc/trpc';
import { requireSteps, saveVisit } from './places';
import { answerPrediction } from './predictions';
import { lessonRecord } from './record';

const id = z.string().max(64);

export const lessonRouter = router({
  record: userProcedure
    .input(z.object({ lesson: id }))
    .query(({ ctx, input }) => lessonRecord(db(), ctx.user.id, requireSteps(input.lesson, []).id)),

  save: userProcedure
    .input(z.object({ lesson: id, step: id, seen: z.array(id).max(100).default([]) }))
    .mutation(({ ctx, input }) => saveVisit(db(), ctx.user.id, input)),

  predict: userProcedure
    .input(z.object({ lesson: id, step: id, option: z.int().min(0).max(100) }))
    .mutation(({ ctx, input }) => answerPrediction(db(), ctx.user.id, input)),
});
