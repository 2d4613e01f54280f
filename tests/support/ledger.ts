// Learners who work flat out and note what the server acknowledged, so that a crash can be audited.
import { setTimeout as delay } from 'node:timers/promises';
import { guestAt, type Client } from './http';
import { startServer, type Launch } from './process';

interface Answer {
  id: string;
  question: number;
  option: number;
}

class Worker {
  private commands: { id: string; command: string; requestId: string }[] = [];
  private answers: Answer[] = [];
  private attempt?: { id: string; next: number; total: number };
  /** The command that was under way when the server went. It may or may not have been stored. */
  private unsure?: Worker['commands'][number];

  constructor(
    private client: Client,
    private scenario: string,
  ) {}

  get acknowledged() {
    return { commands: this.commands.length, answers: this.answers.length };
  }

  private async command() {
    const turn = this.commands.length;
    const command = `kubectl label node node-1 turn-${turn % 10}=${turn} --overwrite; kubectl delete pod db-${turn % 3}`;
    this.unsure = { id: this.scenario, command, requestId: `turn-${turn}` };
    const { code, stderr } = await this.client.mutate('scenario.run', this.unsure);
    if (code !== 0) throw new Error(stderr);
    this.commands.push(this.unsure);
    this.unsure = undefined;
  }

  private async answer() {
    if (!this.attempt || this.attempt.next === this.attempt.total) {
      const { id, questions } = await this.client.mutate('quiz.start', { lesson: 'replicaset' });
      this.attempt = { id, next: 0, total: questions.length };
    }
    const answer = { id: this.attempt.id, question: this.attempt.next, option: this.attempt.next % 2 };
    await this.client.mutate('quiz.answer', answer);
    this.answers.push(answer);
    this.attempt.next += 1;
  }

  /** Goes on while `going`. Resolves to the error that stopped it sooner, if any. */
  async work(going: () => boolean) {
    while (going()) {
      const outcomes = await Promise.allSettled([this.command(), this.answer()]);
      const failure = outcomes.find((outcome) => outcome.status === 'rejected');
      if (failure) return failure.reason as Error;
    }
  }

  /** Sends the unsure command again, as the page would, and names all that is not as it was acknowledged. */
  async audit(url: string) {
    this.client.url = url;
    if (this.unsure) await this.command();
    const faults: string[] = [];
    const { history } = await this.client.query('scenario.get', { id: this.scenario });
    const stored = history.outline
      .map(({ label }: any) => label)
      .filter((label: string) => label.includes('turn-'));
    const given = this.commands.map(({ command }) => command);
    if (stored.join('\n') !== given.join('\n'))
      faults.push(`${given.length} commands acknowledged, but ${stored.length} stored or not the same`);
    const { stdout } = await this.client.mutate('scenario.run', {
      id: this.scenario,
      command: 'kubectl get node node-1 -o json',
    });
    const last = given.length - 1;
    if (last >= 0 && JSON.parse(stdout).metadata.labels[`turn-${last % 10}`] !== `${last}`)
      faults.push(`the cluster lacks command ${last}`);
    for (const id of new Set(this.answers.map((answer) => answer.id))) {
      const { questions } = await this.client.query('quiz.get', { id });
      const lost = this.answers.filter(
        (answer) => answer.id === id && questions[answer.question].answer?.chosen !== answer.option,
      );
      faults.push(...lost.map(({ question }) => `answer ${question} of attempt ${id} is lost`));
    }
    return faults;
  }
}

export async function newLedger(url: string, learners: number) {
  const workers: Worker[] = [];
  while (workers.length < learners) {
    const client = await guestAt(url);
    workers.push(new Worker(client, (await client.mutate('scenario.create', { starter: 'statefulset' })).id));
  }
  const total = (kind: 'commands' | 'answers') =>
    workers.reduce((sum, { acknowledged }) => sum + acknowledged[kind], 0);
  return {
    acknowledged: () => ({ commands: total('commands'), answers: total('answers') }),
    audit: async (at: string) => (await Promise.all(workers.map((worker) => worker.audit(at)))).flat(),

    /** Lets `blow` fall at a random moment, once `commands` more are acknowledged. Gives the errors that learners met. */
    async underLoad(commands: number, blow: () => Promise<unknown>) {
      const goal = total('commands') + commands;
      let [going, early] = [true, undefined as Error | undefined];
      const errors = Promise.all(
        workers.map(async (worker) => {
          const error = await worker.work(() => going);
          early ??= error;
          return error;
        }),
      );
      while (total('commands') < goal && !early) await delay(5);
      await delay(Math.random() * 50);
      const before = early;
      await blow().finally(() => (going = false));
      if (before) throw before;
      return (await errors).filter((error) => error !== undefined);
    },
  };
}

/** Ends a server under load with each of `signals`, starts it again, and audits everything so far. */
export async function endUnderLoad(
  launch: Launch,
  signals: NodeJS.Signals[],
  { learners = 8, commands = 40 } = {},
) {
  let server = await startServer(launch);
  try {
    const ledger = await newLedger(server.url, learners);
    const rounds = [];
    for (const signal of signals) {
      let code: number | null = null;
      const errors = await ledger.underLoad(commands, async () => (code = await server.stop(signal)));
      const log = server.output.stderr;
      server = await startServer(launch);
      rounds.push({ code, errors, log, faults: await ledger.audit(server.url) });
    }
    return { rounds, ...ledger.acknowledged() };
  } finally {
    await server.stop();
  }
}
