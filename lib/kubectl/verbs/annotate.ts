import type { Verb } from '../command/verb';
import { changeMetadata, METADATA_FLAGS, METADATA_USAGE } from './metadata';

export const annotate: Verb = {
  name: 'annotate',
  summary: 'Add, change or remove annotations.',
  usage: METADATA_USAGE,
  examples: [
    'kubectl annotate pod stray controller.kubernetes.io/pod-deletion-cost=-10',
    'kubectl annotate deploy web kubernetes.io/change-cause="move to v2"',
  ],
  operands: 'objects',
  flags: METADATA_FLAGS,
  run: (context) => changeMetadata(context, 'annotation', () => 'annotated'),
};
