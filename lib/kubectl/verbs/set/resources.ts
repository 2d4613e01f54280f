import { parsePairs } from '../../command/pairs';
import { findTargets } from '../../command/targets';
import type { Verb } from '../../command/verb';
import { CONTAINERS, saveIfChanged, SET_FLAGS, withContainers } from './containers';

export const resources: Verb = {
  name: 'resources',
  summary: "Change containers' requests and limits. The scheduler goes by the requests.",
  usage: '(TYPE NAME… | TYPE/NAME… | -f FILE) [--requests=…] [--limits=…]',
  examples: ['kubectl set resources deploy/web --requests=cpu=500m,memory=256Mi'],
  operands: 'objects',
  flags: [
    { name: 'requests', type: 'list', help: 'Such as cpu=100m,memory=256Mi.' },
    { name: 'limits', type: 'list', help: 'Such as cpu=1,memory=512Mi.' },
    CONTAINERS,
    ...SET_FLAGS,
  ],
  run(context) {
    const { flags } = context;
    const changes = (['requests', 'limits'] as const)
      .filter((field) => flags.items(field).length)
      .map((field) => ({ field, amounts: parsePairs(flags.items(field), 'resource') }));
    if (!changes.length) throw context.misuse('you must specify an update to requests or limits');
    context.each(findTargets(context), (object) => {
      const changed = withContainers(object, flags.text('containers'), (container) => ({
        ...container,
        resources: changes.reduce(
          (result, { field, amounts }) => ({ ...result, [field]: { ...result[field], ...amounts } }),
          container.resources ?? {},
        ),
      }));
      saveIfChanged(context, object, changed, 'resource requirements updated');
    });
  },
};
