import type { Question } from '../../quiz/question';
import { afterRestart, deadNode, whoIsReplaced } from './counting';
import { adoption, labelledBack, release } from './membership';
import { cascade, underDeployment } from './ownership';
import { victim } from './surplus';

export const REPLICASET_QUESTIONS: Question[] = [
  cascade,
  underDeployment,
  afterRestart,
  whoIsReplaced,
  deadNode,
  adoption,
  victim,
  release,
  labelledBack,
];
