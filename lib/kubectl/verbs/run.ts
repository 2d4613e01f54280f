import { decode } from '@/lib/cluster/api/decode';
import { mergePatch } from '@/lib/cluster/api/patching/merge-patch';
import type { Manifest, StringMap } from '@/lib/cluster/model/objects';
import { plainJson } from '@/lib/cluster/model/patch';
import { WRITE_FLAGS } from '../command/common-flags';
import type { Context } from '../command/context';
import { CommandError } from '../command/errors';
import { refusedFlags } from '../command/flags';
import { parsePairs } from '../command/pairs';
import { namespaceToWrite, report } from '../command/report';
import type { Verb } from '../command/verb';
import { jsonValues } from '../manifests/json-values';
import { createObject } from '../manifests/writing';

function pairsOrNothing(words: readonly string[], what: string): StringMap | undefined {
  return words.length ? parsePairs(words, what) : undefined;
}

function podOf({ flags }: Context, name: string, words: string[]): Manifest {
  const env = pairsOrNothing(flags.list('env'), 'environment variable');
  const port = flags.number('port');
  const container = {
    name,
    image: flags.text('image'),
    imagePullPolicy: flags.text('image-pull-policy'),
    [flags.on('command') ? 'command' : 'args']: words.length ? words : undefined,
    env: env && Object.entries(env).map(([key, value]) => ({ name: key, value })),
    ports: port === undefined ? undefined : [{ containerPort: port }],
    resources: {},
  };
  return plainJson({
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: {
      name,
      labels: pairsOrNothing(flags.items('labels'), 'label') ?? { run: name },
      annotations: pairsOrNothing(flags.list('annotations'), 'annotation'),
    },
    spec: {
      containers: [container],
      dnsPolicy: 'ClusterFirst',
      restartPolicy: flags.text('restart') ?? 'Always',
    },
    status: {},
  });
}

function withOverrides(pod: Manifest, overrides: string | undefined): Manifest {
  if (!overrides) return pod;
  const [patch, ...extra] = jsonValues(overrides) ?? [];
  if (!patch || extra.length) throw new CommandError('--overrides must be one JSON object');
  return decode(mergePatch(pod, patch.value));
}

export const run: Verb = {
  name: 'run',
  summary: 'Create one bare Pod, which no controller owns.',
  usage: 'NAME --image=IMAGE [-- ARG…]',
  examples: [
    'kubectl run stray --image=nginx:v1 --labels=app=web',
    'kubectl run web --image=nginx --dry-run=client -o yaml > pod.yaml',
  ],
  takesTrailing: true,
  flags: [
    { name: 'image', type: 'string', help: "The container's image." },
    { name: 'labels', short: 'l', type: 'list', help: 'Such as app=web,tier=front; by default run=NAME.' },
    { name: 'annotations', type: 'list', help: 'A KEY=VALUE.' },
    { name: 'env', type: 'list', help: 'An environment variable, as KEY=VALUE.' },
    { name: 'port', type: 'integer', help: 'The port that the container exposes.' },
    {
      name: 'restart',
      type: 'string',
      values: ['Always', 'OnFailure', 'Never'],
      help: 'The restart policy.',
    },
    {
      name: 'image-pull-policy',
      type: 'string',
      values: ['Always', 'IfNotPresent', 'Never'],
      help: 'When to pull the image.',
    },
    { name: 'command', type: 'boolean', help: 'The words after -- are the command, not its arguments.' },
    {
      name: 'overrides',
      type: 'string',
      help: 'JSON to merge into the Pod, such as \'{"spec":{"nodeName":"node-1"}}\'.',
    },
    ...WRITE_FLAGS,
    ...refusedFlags(
      'no container really runs here, so there is nothing to attach to.',
      'stdin/i',
      'tty/t',
      'attach',
      'rm',
    ),
    ...refusedFlags(
      'write the Pod as a manifest instead.',
      'expose',
      'privileged',
      'override-type',
      'save-config',
    ),
  ],
  run(context) {
    const [name, ...words] = context.args;
    if (!name) throw context.misuse('NAME is required for run');
    if (!context.flags.text('image')) throw context.misuse('required flag(s) "image" not set');
    const pod = withOverrides(
      podOf(context, name, [...words, ...context.trailing]),
      context.flags.text('overrides'),
    );
    const namespace = namespaceToWrite(context);
    report(context, createObject(context, { ...pod, metadata: { ...pod.metadata, namespace } }), 'created');
  },
};
