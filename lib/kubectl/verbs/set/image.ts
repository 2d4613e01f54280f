import { parsePairs } from '../../command/pairs';
import { findTargets, splitChanges } from '../../command/targets';
import type { Verb } from '../../command/verb';
import { saveIfChanged, SET_FLAGS, withContainers } from './containers';

export const image: Verb = {
  name: 'image',
  summary: "Change a container's image. In a Pod template, that starts a rollout.",
  usage: '(TYPE NAME… | TYPE/NAME… | -f FILE) CONTAINER=IMAGE…',
  examples: ['kubectl set image deploy/web web=nginx:v2', "kubectl set image ds/fluentd '*=fluentd:v2'"],
  operands: 'objects',
  flags: SET_FLAGS,
  run(context) {
    const { targets, changes } = splitChanges(context);
    const images = Object.entries(parsePairs(changes, 'image'));
    if (!images.length) throw context.misuse('at least one image update is required, as CONTAINER=IMAGE');
    context.each(findTargets(context, targets), (object) => {
      const changed = images.reduce(
        (result, [name, image]) => withContainers(result, name, (each) => ({ ...each, image })),
        object,
      );
      saveIfChanged(context, object, changed, 'image updated');
    });
  },
};
