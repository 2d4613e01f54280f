import { answerKeyOf } from '@/server/learning/quizzes/record';
import type { TestUser } from './users';

/** Takes a whole quiz, with the first `score` questions right and the others wrong. Gives the attempt's id. */
export async function finishQuiz(api: TestUser['api'], lesson: string, score: number, assignmentId?: string) {
  const { id } = await api.quiz.start({ lesson, assignmentId });
  for (const [question, ids] of (await answerKeyOf(id)).entries()) {
    await api.quiz.answer({
      id,
      question,
      option: ids.findIndex((option) => (option === 'right') === question < score),
    });
  }
  return id;
}
