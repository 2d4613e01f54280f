import type { Challenge } from '../../challenge/challenge';
import { canary } from './canary';
import { changePolicy } from './change-policy';
import { stuckRollback } from './stuck-rollback';
import { stuckTerminating } from './stuck-terminating';

export const STATEFULSET_CHALLENGES: Challenge[] = [canary, stuckRollback, stuckTerminating, changePolicy];
