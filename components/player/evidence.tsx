import clsx from 'clsx';
import { Check, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { misfitWords } from '@/lib/cluster/model/explain';
import {
  VICTIM_RULES,
  type NodeTest,
  type RankedPod,
  type Reason,
  type ReasonOf,
  type VictimRule,
} from '@/lib/cluster/model/reasons';
import { roughDuration } from '@/lib/text/duration';
import { unmarked } from '@/lib/text/unmarked';
import { withMinus } from '@/lib/text/minus';

const yesOrNo = (value: boolean): string => (value ? 'yes' : 'no');

const RULE_COLUMNS: Record<VictimRule, [string, (pod: RankedPod) => string | number]> = {
  node: ['Has a Node', ({ node }) => yesOrNo(node)],
  phase: ['Phase', ({ phase }) => phase],
  ready: ['Ready', ({ ready }) => yesOrNo(ready)],
  cost: ['Deletion cost', ({ cost }) => withMinus(cost)],
  crowding: ['On its Node', ({ crowding }) => crowding],
  readyFor: ['Ready for', ({ readyFor }) => (readyFor === null ? '–' : roughDuration(readyFor))],
  restarts: ['Restarts', ({ restarts }) => restarts],
  age: ['Age', ({ age }) => roughDuration(age)],
};
const RULES_SHOWN = 4;
const HIDDEN_WHEN_NARROW = ['@max-md:hidden', '@max-xs:hidden'];

/** The deciding rule, after the ones before it that could not tell the Pods apart. */
function Ranking({ reason: { ranking, decidedBy } }: { reason: ReasonOf<'replicaset.too-many'> }): ReactNode {
  const end = Math.max(RULES_SHOWN, VICTIM_RULES.findIndex((rule) => rule === decidedBy) + 1);
  const rules = VICTIM_RULES.slice(end - RULES_SHOWN, end);
  const look = (rule: VictimRule): string =>
    clsx(
      'px-2',
      rule === decidedBy
        ? 'bg-accent-soft font-semibold text-accent'
        : HIDDEN_WHEN_NARROW[rules.indexOf(rule)],
    );
  return (
    <table
      data-evidence="ranking"
      data-decided-by={decidedBy}
      className="w-full text-left text-xs/[1.125rem] whitespace-nowrap"
    >
      <thead className="text-muted">
        <tr>
          <th className="font-medium">First to go</th>
          {rules.map((rule) => (
            <th key={rule} className={clsx('rounded-t-md font-medium', look(rule))}>
              {RULE_COLUMNS[rule][0]}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {ranking.map((pod, rank) => (
          <tr key={pod.pod}>
            <th
              scope="row"
              className={clsx('max-w-40 truncate font-mono', rank ? 'font-normal' : 'font-bold')}
            >
              {pod.pod}
            </th>
            {rules.map((rule) => (
              <td key={rule} className={look(rule)}>
                {RULE_COLUMNS[rule][1](pod)}
                {rank === 0 && rule === decidedBy && ' ← decides'}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function NodeTests({ tests, nodes }: { tests: NodeTest[]; nodes: number }): ReactNode {
  return (
    <ul data-evidence="tests" className="flex flex-wrap gap-1 text-xs/5">
      {tests.map(({ node, misfit }) => (
        <li
          key={node}
          className={clsx(
            'flex items-center gap-1 rounded-md px-1.5',
            misfit ? 'bg-warn-soft text-warn' : 'bg-good-soft text-good',
          )}
        >
          {misfit ? <X aria-hidden className="size-3 shrink-0" /> : <Check aria-hidden className="size-3" />}
          <span className="font-mono">{node}</span>
          {misfit ? (
            <span className="wrap-anywhere">{unmarked(misfitWords(misfit))}</span>
          ) : (
            <span className="sr-only">passes</span>
          )}
        </li>
      ))}
      {nodes > tests.length && <li className="text-muted">and {nodes - tests.length} more</li>}
    </ul>
  );
}

/** The numbers behind a decision, where it has a table of them. */
export function Evidence({ reason }: { reason: Reason }): ReactNode {
  if (reason.code === 'replicaset.too-many') return reason.ranking.length > 1 && <Ranking reason={reason} />;
  return 'tests' in reason && <NodeTests tests={reason.tests} nodes={reason.nodes} />;
}
