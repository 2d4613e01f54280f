import { daemonSetLesson } from './daemonset/lesson';
import type { Lesson } from './lesson';
import { replicaSetLesson } from './replicaset/lesson';
import { statefulSetLesson } from './statefulset/lesson';

/** In teaching order. */
export const LESSONS: readonly Lesson[] = [replicaSetLesson, daemonSetLesson, statefulSetLesson];

export function findLesson(id: string): Lesson | undefined {
  return LESSONS.find((lesson) => lesson.id === id);
}
