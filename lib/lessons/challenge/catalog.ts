import { DAEMONSET_CHALLENGES } from '../daemonset/challenges';
import { REPLICASET_CHALLENGES } from '../replicaset/challenges';
import { STATEFULSET_CHALLENGES } from '../statefulset/challenges';
import type { Challenge } from './challenge';

export const CHALLENGES: readonly Challenge[] = [
  ...REPLICASET_CHALLENGES,
  ...DAEMONSET_CHALLENGES,
  ...STATEFULSET_CHALLENGES,
];

/** A lesson's challenges, from easy to hard. */
export function challengesOf(lessonId: string): Challenge[] {
  return CHALLENGES.filter((challenge) => challenge.lessonId === lessonId);
}

export function findChallenge(id: string): Challenge | undefined {
  return CHALLENGES.find((challenge) => challenge.id === id);
}
