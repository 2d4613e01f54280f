import { z } from 'zod';
import { byId, idInput } from '../../inputs';
import { router, userProcedure } from '../../trpc/trpc';
import { getAttempt, startAttempt } from './attempts';
import { answerQuestion, playbackOf, sceneOf } from './questions';

const position = z.int().min(0).max(99);
const questionRef = byId.extend({ question: position });

export const quizRouter = router({
  start: userProcedure
    .input(z.object({ lesson: idInput, assignmentId: idInput.optional() }))
    .mutation(({ ctx, input }) => startAttempt(ctx.user.id, input.lesson, input.assignmentId ?? null)),

  get: userProcedure.input(byId).query(({ ctx, input }) => getAttempt(ctx.user.id, input.id)),

  scene: userProcedure.input(questionRef).query(({ ctx, input }) => sceneOf(ctx.user.id, input)),

  answer: userProcedure
    .input(questionRef.extend({ option: position }))
    .mutation(({ ctx, input }) => answerQuestion(ctx.user.id, input, input.option)),

  playback: userProcedure.input(questionRef).query(({ ctx, input }) => playbackOf(ctx.user.id, input)),
});
