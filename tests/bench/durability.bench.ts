// `kill -9` under load. Choose one database with `durability:embedded` or `durability:postgres`.
import { endUnderLoad } from '../support/ledger';
import { onEachDatabase } from './support/database-kinds';
import { atMost, note } from './support/report';

const KILLS = 20;

await onEachDatabase(process.argv.slice(2), async ({ name, use }) => {
  const { rounds, commands, answers } = await use((env) =>
    endUnderLoad({ env }, Array(KILLS).fill('SIGKILL')),
  );
  const faults = new Set(rounds.flatMap((round) => round.faults));
  const cutOff = rounds.flatMap(({ errors }) => errors).length;
  note(
    `${name}: ${KILLS} kills cut learners off ${cutOff} times; ${commands} commands and ${answers} answers were acknowledged`,
  );
  for (const fault of faults) note(fault);
  atMost(`${name}: lost or doubled`, faults.size, 0, '');
});
