import { DAEMONSET_QUESTIONS } from '../daemonset/questions';
import { REPLICASET_QUESTIONS } from '../replicaset/questions';
import { STATEFULSET_QUESTIONS } from '../statefulset/questions';
import type { Question } from './question';

const QUIZZES = new Map<string, readonly Question[]>([
  ['replicaset', REPLICASET_QUESTIONS],
  ['daemonset', DAEMONSET_QUESTIONS],
  ['statefulset', STATEFULSET_QUESTIONS],
]);

/** A lesson's questions in the order that they are asked; none for an unknown lesson. */
export function questionsOf(lessonId: string): readonly Question[] {
  return QUIZZES.get(lessonId) ?? [];
}
