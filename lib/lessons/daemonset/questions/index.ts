import type { Question } from '../../quiz/question';
import { desiredNumber, podDeleted, readyNumber } from './counting';
import { nodeDeleted, nodesJoin, nodesRelabelled } from './nodes';
import { brokenRollout, onDelete } from './updates';

export const DAEMONSET_QUESTIONS: Question[] = [
  desiredNumber,
  readyNumber,
  podDeleted,
  nodesJoin,
  nodesRelabelled,
  brokenRollout,
  onDelete,
  nodeDeleted,
];
