import type { Challenge } from '../../challenge/challenge';
import { drainNode } from './drain-node';
import { missingCollector } from './missing-collector';
import { noGap } from './no-gap';
import { stalledRollout } from './stalled-rollout';

export const DAEMONSET_CHALLENGES: Challenge[] = [missingCollector, noGap, drainNode, stalledRollout];
