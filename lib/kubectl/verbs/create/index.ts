import type { Context } from '../../command/context';
import { quoted } from '../../command/errors';
import { report } from '../../command/report';
import { didYouMean } from '../../command/suggest';
import { findType } from '../../command/types';
import type { Verb } from '../../command/verb';
import { located } from '../../manifests/load';
import {
  createObject,
  decodeAs,
  MANIFEST_FLAGS,
  manifestsToWrite,
  SAVE_CONFIG,
  withSavedConfig,
} from '../../manifests/writing';
import { configMap, namespace, secret, serviceAccount } from './configuration';
import { service } from './services';
import { cronJob, deployment, disruptionBudget, job } from './workloads';

const GENERATORS = [
  configMap,
  cronJob,
  deployment,
  job,
  namespace,
  disruptionBudget,
  secret,
  service,
  serviceAccount,
];
const BY_MANIFEST = [
  'clusterrole',
  'clusterrolebinding',
  'ingress',
  'priorityclass',
  'quota',
  'role',
  'rolebinding',
];

function adviceOn(word: string): string {
  const kind = findType(word)?.kind;
  if (kind === 'Pod') return '\nMake a Pod with "kubectl run NAME --image=IMAGE".';
  if (kind) return `\nkubectl has no shortcut for a ${kind}: write a manifest, and use "kubectl apply -f".`;
  return didYouMean(
    word,
    GENERATORS.map(({ name }) => name),
  );
}

function run(context: Context): void {
  const [word] = context.args;
  if (word !== undefined)
    throw context.misuse(`unknown command ${quoted(word)} for "kubectl create"${adviceOn(word)}`);
  context.each(manifestsToWrite(context), (loaded) =>
    located(loaded, 'creating', () => {
      decodeAs(context, loaded.manifest);
      report(context, createObject(context, withSavedConfig(context, loaded.manifest)), 'created');
    }),
  );
}

export const create: Verb = {
  name: 'create',
  summary: 'Create objects from a manifest, or a common kind from flags.',
  usage: '(-f FILE | KIND NAME)',
  examples: ['kubectl create -f web.yaml', 'kubectl create deployment web --image=nginx:v1 --replicas=3'],
  flags: [...MANIFEST_FLAGS, SAVE_CONFIG],
  subverbs: GENERATORS,
  unsimulated: {
    ...Object.fromEntries(
      BY_MANIFEST.map((name) => [name, 'this kind is only stored here. Apply it from a manifest.']),
    ),
    token: 'nothing here signs in.',
  },
  run,
};
