import type { Question } from '../../quiz/question';
import { budget } from './budget';
import { onDelete } from './on-delete';
import { brokenImage, order, pace } from './order';
import { partition, returnsOn } from './partition';
import { revisionNumber } from './revisions';

export const STATEFULSET_QUESTIONS: Question[] = [
  revisionNumber,
  order,
  pace,
  brokenImage,
  partition,
  returnsOn,
  budget,
  onDelete,
];
