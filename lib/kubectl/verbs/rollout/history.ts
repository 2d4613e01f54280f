import { CHANGE_CAUSE } from '@/lib/cluster/model/annotations';
import type { PodTemplate } from '@/lib/cluster/model/objects';
import { applyPatch } from '@/lib/cluster/model/patch';
import { OUTPUT } from '../../command/common-flags';
import { CommandError } from '../../command/errors';
import { report } from '../../command/report';
import type { Verb } from '../../command/verb';
import { describeTemplate } from '../../describe/pod-spec';
import { alignTabs } from '../../printing/align';
import { qualifiedName } from '../../printing/names';
import { NONE } from '../../printing/values';
import {
  revisionFlag,
  revisionsOf,
  rollingWorkload,
  ROLLOUT_FLAGS,
  ROLLOUT_USAGE,
  rolloutTargets,
  type Revision,
} from './revisions';

function row({ number, keeper }: Revision): string {
  return `${number}\t${keeper.metadata.annotations?.[CHANGE_CAUSE] || NONE}`;
}

/** A Deployment's revision shows its cause among the template's annotations. */
function shownTemplate({ template, keeper }: Revision): PodTemplate {
  const cause = keeper.kind === 'ReplicaSet' && keeper.metadata.annotations?.[CHANGE_CAUSE];
  return cause ? applyPatch(template, [[['metadata', 'annotations', CHANGE_CAUSE], cause]]) : template;
}

export const history: Verb = {
  name: 'history',
  summary: 'List the revisions that a workload keeps, or show one.',
  usage: ROLLOUT_USAGE,
  examples: ['kubectl rollout history deploy/web', 'kubectl rollout history sts/web --revision=2'],
  operands: 'objects',
  flags: [
    { name: 'revision', type: 'integer', help: "Show this revision's Pod template." },
    ...ROLLOUT_FLAGS,
    OUTPUT,
  ],
  run(context) {
    const wanted = revisionFlag(context, 'revision');
    context.each(rolloutTargets(context), (object) => {
      const revisions = revisionsOf(context, rollingWorkload(object, 'history viewer')).filter(
        ({ number }) => !wanted || number === wanted,
      );
      const [first] = revisions;
      if (wanted && !first) throw new CommandError('unable to find the specified revision');
      if (context.flags.has('output')) return revisions.forEach(({ keeper }) => report(context, keeper, ''));
      context.print(`${qualifiedName(object)} ${wanted ? `with revision #${wanted}` : ''}`);
      if (!first) context.print('No rollout history found.');
      else if (wanted) context.print(`${describeTemplate(shownTemplate(first)).join('\n')}\n`);
      else context.print(alignTabs(['REVISION\tCHANGE-CAUSE', ...revisions.map(row)]));
    });
  },
};
