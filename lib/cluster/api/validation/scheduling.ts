import type { Node, Requirement, Toleration } from '../../model/objects';
import { checkRequirement } from './metadata';
import type { Problems, Rules } from './problems';

function checkToleration(
  { key, operator, value, effect, tolerationSeconds }: Toleration,
  problems: Problems,
): void {
  if (!key && operator !== 'Exists') {
    problems.invalid(
      'operator',
      operator ?? '',
      'must be Exists when `key` is empty, which tolerates every taint',
    );
  }
  if (operator === 'Exists' && value)
    problems.invalid('operator', value, "value must be empty when `operator` is 'Exists'");
  if (tolerationSeconds !== undefined && effect !== 'NoExecute') {
    problems.invalid('effect', effect ?? '', "effect must be 'NoExecute' when `tolerationSeconds` is set");
  }
}

function checkNameRequirement({ key, values }: Requirement, problems: Problems): void {
  if (key !== 'metadata.name') problems.invalid('key', key, 'not a valid field selector key');
  if (values?.length !== 1) problems.required('values', 'must be exactly one value');
}

function checkWeight({ weight }: { weight: number }, problems: Problems): void {
  if (weight < 1 || weight > 100) problems.invalid('weight', weight, 'must be in the range 1-100');
}

export const SCHEDULING_RULES: Rules = {
  Toleration: checkToleration,
  NodeFieldRequirement: checkNameRequirement,
  NodeSelectorRequirement: checkRequirement,
  PreferredSchedulingTerm: checkWeight,
  WeightedPodAffinityTerm: checkWeight,
  NodeSpec({ taints = [] }: Node['spec'], problems) {
    problems.unique(
      taints.map(({ key, effect }) => `${key}:${effect}`),
      (index) => `taints[${index}]`,
    );
  },
};
