import type { Challenge } from '../../challenge/challenge';
import { quarantine } from './quarantine';
import { spareOne } from './spare-one';
import { swapReplicaSet } from './swap-replicaset';
import { vanishingPod } from './vanishing-pod';

export const REPLICASET_CHALLENGES: Challenge[] = [vanishingPod, spareOne, quarantine, swapReplicaSet];
