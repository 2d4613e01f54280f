// Each generated question answered as a learner would: from its words, table and commands alone, by the rule that the
// lesson teaches. Agreement with the simulator shows that the key is right, and that nothing needed is off show.

const number = (text, pattern) => Number(text.match(pattern)[1]);
const code = (text, pattern) => text.match(pattern)[1];
const rows = ({ facts }) =>
  facts.rows.map((row) => Object.fromEntries(facts.columns.map((name, index) => [name, row[index]])));
const has = (row, label) => row.Labels.split(', ').includes(label);
const count = (items, test) => items.filter(test).length;
const range = (from, to) => Array.from({ length: to - from }, (_, index) => from + index);
const commandWith = ({ commands }, pattern) => commands.findLast((command) => pattern.test(command));
const nodesIn = (command) => command.match(/node-\d/g).length;
const nodeLabel = ({ situation }) => code(situation, /with `(\w+=\w+)`/);
const covered = (asked) => count(rows(asked), (row) => has(row, nodeLabel(asked)));
const setName = ({ situation }) => code(situation, /StatefulSet `(\w+)`/);
const replicas = ({ situation }) => number(situation, /has (\d) /);

function podList(asked, ordinals) {
  const names = ordinals.toSorted().map((ordinal) => `\`${setName(asked)}-${ordinal}\``);
  return names.length > 1 ? `${names.slice(0, -1).join(', ')} and ${names.at(-1)}` : names[0];
}

export const ORACLES = {
  'rs-cascade': (asked) => count(rows(asked), (row) => row.Owner === 'none'),
  'rs-after-restart': (asked) =>
    number(commandWith(asked, /scale/), /=(\d+)/) -
    number(asked.situation, /its (\d) Pods/) +
    commandWith(asked, /delete/)
      .split(' ')
      .slice(3).length,
  'rs-who-is-replaced': (asked) =>
    count(rows(asked), (row) => row.Owner !== 'none' && asked.commands[0].split(' ').includes(row.Pod)),
  'rs-adoption': (asked) =>
    number(asked.situation, /replicas: (\d)/) -
    count(rows(asked), (row) => row.Owner === 'none' && has(row, code(asked.situation, /selector `(.+?)`/))),
  'rs-victim'(asked) {
    const cost = (row) => Number(row.Cost) || 0;
    const [first] = rows(asked).toSorted((a, b) => a.Ready.localeCompare(b.Ready) || cost(a) - cost(b));
    return `\`${first.Pod}\``;
  },
  'rs-release': (asked) =>
    number(asked.situation, /wants (\d)/) +
    commandWith(asked, / app[=-]/)
      .split(/ app[=-]/)[0]
      .split(' ')
      .slice(3).length,

  'ds-desired'(asked) {
    const wanted = [...asked.situation.matchAll(/`(\w+): (\w+)`/g)].map(
      ([, key, value]) => `${key}=${value}`,
    );
    return count(rows(asked), (row) => wanted.every((label) => has(row, label)));
  },
  'ds-ready': (asked) => `${covered(asked)} desired, ${covered(asked) - asked.commands.length} Ready`,
  'ds-nodes-join': (asked) =>
    covered(asked) + count(asked.commands, (command) => command.endsWith(nodeLabel(asked))),
  'ds-relabel': (asked) =>
    `It creates ${nodesIn(asked.commands.find((command) => command.endsWith(nodeLabel(asked))))} and deletes ${nodesIn(commandWith(asked, /overwrite/))}`,
  'ds-budget': ({ situation }) =>
    number(situation, /all (\d) Nodes/) - number(situation, /maxUnavailable: (\d)/),
  'ds-node-deleted': (asked) =>
    `${count(rows(asked), (row) => has(row, nodeLabel(asked)) && !asked.commands[0].includes(row.Node))} of \`${code(asked.situation, /DaemonSet `(\w+)`/)}\`, and ${number(asked.situation, /wants (\d)/)} of \`web\``,

  'sts-revision': (asked) =>
    number(asked.situation, /number (\d)/) +
    count(asked.commands, (command) => command.startsWith('kubectl set ')),
  'sts-order': (asked) =>
    rows(asked)
      .map((row) => `\`${row.Pod}\``)
      .toReversed()
      .join(' → '),
  'sts-pace': (asked) =>
    1 +
    Math.floor(
      (60 * number(asked.commands[1], /(\d+)m/)) / number(asked.situation, /minReadySeconds: (\d+)/),
    ),
  'sts-partition': (asked) =>
    podList(asked, range(number(asked.commands[0], /"partition": (\d)/), replicas(asked))),
  'sts-returns-on': (asked) =>
    `On revision ${number(asked.commands[0], /-(\d)$/) < number(asked.situation, /partition: (\d)/) ? 1 : 3}`,
  'sts-budget'(asked) {
    const budget = asked.situation.endsWith('is on.')
      ? number(asked.commands[0], /"maxUnavailable": (\d)/)
      : 1;
    return podList(asked, range(replicas(asked) - budget, replicas(asked)));
  },
  'sts-on-delete': (asked) =>
    podList(
      asked,
      asked.commands.slice(1).map((command) => number(command, /-(\d)$/)),
    ),
};
