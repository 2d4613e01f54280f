import { findSubverb, helpFor } from '../../command/dispatch';
import { helpSection } from '../../command/help';
import type { Verb } from '../../command/verb';
import { sim } from '../../sim';
import { kubectl } from '../../verbs';
import { cat, ls, rm, vi } from './files';
import { grep } from './grep';
import { echo, head, tail, wc } from './text';

const FIRST_STEPS = [
  ['kubectl create deployment web --image=nginx:v1 --replicas=3'],
  ['kubectl get pods -o wide'],
  ['kubectl set image deploy/web nginx=nginx:v2'],
  ['sim node fail node-2'],
];

const help: Verb = {
  name: 'help',
  aliases: ['man'],
  summary: 'List the commands, or explain one.',
  usage: '[COMMAND]',
  examples: ['help rollout undo', 'help sim'],
  operands: (_cluster, args) =>
    args.length ? [] : [...PROGRAMS, ...(kubectl.subverbs ?? [])].map(({ name }) => name),
  run(context) {
    const [name, ...rest] = context.args;
    const program = findSubverb(SHELL, name ?? '');
    if (name !== undefined)
      return context.write(program ? helpFor(program, rest) : helpFor(kubectl, context.args));
    context.print('This terminal talks to a simulated Kubernetes cluster.');
    context.write(
      helpSection(
        'Commands',
        PROGRAMS.map((each) => [each.name, each.summary]),
      ),
    );
    context.write(helpSection('Try', FIRST_STEPS));
    context.print(
      "\nQuotes, pipes, > and >>, && and ;, and <<EOF work as in a shell. 'help COMMAND' says more about one.",
    );
  },
};

const PROGRAMS = [kubectl, sim, ls, cat, vi, rm, echo, grep, head, tail, wc, help];

const NO_FOLDERS = "A scenario's files are all in one place; 'ls' lists them.";
const USE_JSONPATH = "Pick fields with -o jsonpath='{…}' or -o custom-columns.";
const ALONE = "The browser's terminal has it, on a line of its own.";

export const SHELL: Verb = {
  name: 'shell',
  summary: 'The terminal.',
  subverbs: PROGRAMS,
  unsimulated: {
    watch: "Use 'kubectl get -w'.",
    sleep: "Use 'sim wait 30s' to let simulated time pass.",
    alias: "'k' already stands for kubectl.",
    sort: "Use 'kubectl get --sort-by'.",
    helm: "Paste what 'helm template' prints into 'kubectl apply -f - <<EOF'.",
    curl: 'The simulator cannot reach the network.',
    cd: NO_FOLDERS,
    pwd: NO_FOLDERS,
    mkdir: NO_FOLDERS,
    jq: USE_JSONPATH,
    yq: USE_JSONPATH,
    awk: USE_JSONPATH,
    cut: USE_JSONPATH,
    xargs: 'Act on many objects at once with -l SELECTOR or --all.',
    sed: "Change a file with 'vi FILE'.",
    less: "Use 'head', 'tail' or 'grep'.",
    sudo: 'Nothing here needs it.',
    clear: ALONE,
    history: ALONE,
  },
};
