import { nextMove, type NextMove } from './next-move';
import { progressOf, type LessonProgress } from './progress';
import { reviewOf, type ReviewItem } from './review';

export type { NextMove, ReviewItem };

export interface Overview {
  lessons: LessonProgress[];
  review: ReviewItem[];
  next: NextMove | null;
}

export async function overviewOf(userId: string | undefined): Promise<Overview> {
  const [lessons, review] = await Promise.all([progressOf(userId), userId ? reviewOf(userId) : []]);
  return { lessons, review, next: nextMove(lessons) };
}
