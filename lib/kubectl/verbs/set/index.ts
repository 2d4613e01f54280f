import type { Verb } from '../../command/verb';
import { env } from './env';
import { image } from './image';
import { resources } from './resources';

const USE_PATCH = "use 'kubectl patch' or 'kubectl edit'.";

export const set: Verb = {
  name: 'set',
  summary: "Change the image, environment or resources of a workload's containers.",
  subverbs: [image, env, resources],
  unsimulated: { selector: USE_PATCH, serviceaccount: USE_PATCH, subject: USE_PATCH },
};
