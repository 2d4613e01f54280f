import { plural } from '../../../text/plural';
import { statefulSet } from '../../blueprints';
import { isServing, livePods } from '../../pod-facts';
import { Lab } from '../../quiz/lab';
import { ageIn, numberChoice, podTable } from '../../quiz/phrases';
import { generatedQuestion, writtenQuestion, type Choice } from '../../quiz/question';
import { database, ordinalsFrom, ordinalsOn, updatesIn } from './database';

export const order = generatedQuestion({
  id: 'sts-order',
  step: 2,
  title: 'The order of a rolling update',
  misconceptions: {
    'lowest-first': 'Updates go upward, as creation does',
    'oldest-first': 'The oldest Pod is updated first',
    'newest-first': 'The newest Pod is updated first',
  },
  draft(random) {
    const replicas = random.between(3, 4);
    const { lab, name, setImage } = database(random, replicas);
    const [first = 0, ...others] = random.shuffled(ordinalsFrom(0, replicas));
    for (const ordinal of others)
      lab.run(`sim wait ${random.between(5, 40)}m`, `kubectl delete pod ${name}-${ordinal}`);
    const run = lab.run('sim wait 3m').perform(setImage('v2'));
    const sequence = (ordinals: number[], explanation: string): Choice => ({
      text: ordinals.map((ordinal) => `\`${name}-${ordinal}\``).join(' → '),
      explanation,
    });
    return {
      run,
      situation: `The StatefulSet \`${name}\` has the default update strategy. Some of its Pods have been replaced before, so their ages differ.`,
      facts: podTable(run.before, {
        Age: ageIn(run.before),
      }),
      prompt: 'In what order are the Pods replaced?',
      right: sequence(
        updatesIn(run).map(({ ordinal }) => ordinal),
        `Only the ordinal matters: the highest goes first, and \`${name}-0\` last, as on a scale-down.`,
      ),
      wrong: {
        'lowest-first': sequence(
          ordinalsFrom(0, replicas),
          'Pods are created in this order. They are updated in the opposite one.',
        ),
        'oldest-first': sequence(
          [first, ...others],
          'This is oldest first, but the controller never looks at a Pod’s age.',
        ),
        'newest-first': sequence(
          [first, ...others].toReversed(),
          'This is newest first, which is how a ReplicaSet chooses among equals. A StatefulSet goes by ordinal.',
        ),
      },
    };
  },
});

export const pace = generatedQuestion({
  id: 'sts-pace',
  step: 3,
  title: 'How minReadySeconds paces a rollout',
  misconceptions: {
    'ready-is-enough': 'The next Pod goes as soon as the last is Ready',
    'waits-before-first': '`minReadySeconds` is a pause before each Pod',
    'waits-for-you': 'The rollout stops after one Pod',
  },
  draft(random) {
    const [replicas, minutes] = [random.between(4, 5), random.pick([2, 4, 10])];
    const countdowns = random.between(1, replicas - 2);
    const { lab, name, setImage } = database(random, replicas, {
      podManagementPolicy: 'Parallel',
      minReadySeconds: minutes * 60,
    });
    // Halfway through a countdown, so that the answer holds however many seconds a Pod takes to start.
    const run = lab.run('sim wait 1h').perform(setImage('v2'), `sim wait ${(countdowns + 0.5) * minutes}m`);
    return {
      run,
      situation: `The StatefulSet \`${name}\` has ${replicas} available Pods, \`minReadySeconds: ${minutes * 60}\` (${minutes} minutes) and the default update strategy. Replacing a Pod takes a few seconds.`,
      prompt: 'How many Pods run `v2` at the end of the wait?',
      right: numberChoice(
        ordinalsOn(run.after, 'v2').length,
        `The first Pod is replaced at once. Each new Pod must then stay Ready for ${minutes} minutes before the next goes, and the wait is long enough for ${plural(countdowns, 'such countdown')}.`,
      ),
      wrong: {
        'ready-is-enough': numberChoice(
          replicas,
          'Ready is not enough. A Pod counts as available only once it has been Ready for `minReadySeconds`.',
        ),
        'waits-before-first': numberChoice(
          countdowns,
          'The countdown follows each new Pod; it does not come before it. All Pods were available, so the first went at once.',
        ),
        'waits-for-you': numberChoice(
          1,
          'Nothing has to be confirmed. When a countdown ends, the controller goes on by itself.',
        ),
      },
    };
  },
});

export const brokenImage = writtenQuestion({
  id: 'sts-broken-image',
  step: 3,
  title: 'A new Pod that never becomes Ready',
  situation:
    'The StatefulSet `db` has four Ready Pods and the default update strategy. The new image crashes on start.',
  prompt: 'What do you find an hour later?',
  play: () =>
    new Lab(1)
      .create(statefulSet(4, { name: 'db' }))
      .perform('kubectl set image statefulset/db db=db:crashing', 'sim wait 1h'),
  confirm: ({ after }) =>
    ordinalsOn(after, 'crashing').join() === '3' && livePods(after).filter(isServing).length === 3,
  right: {
    text: '`db-3` is crashing, and the other three run the old image',
    explanation:
      'The next Pod’s turn comes only when the last one is available. `db-3` never is, so the rollout waits there for as long as it takes.',
  },
  wrong: {
    'rolls-back': {
      misconception: 'A failed rollout is rolled back',
      text: 'All four run the old image, since the update was undone',
      explanation:
        'No controller rolls back by itself. The template still names the new image, so that is what is wanted.',
    },
    'running-is-enough': {
      misconception: 'Running is enough, or the wait times out',
      text: 'All four are crashing, since each in turn was Running',
      explanation: 'The controller waits for Ready, not for Running, and that wait has no time limit.',
    },
    'new-pod-first': {
      misconception: 'The new Pod starts beside the old one',
      text: 'All four run the old image, and a fifth Pod is crashing',
      explanation:
        'There can be only one `db-3`. The old Pod has to be gone before the new one can take its name.',
    },
  },
});
