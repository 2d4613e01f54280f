// The built server under load from this process, on loopback. Choose parts and a database as in `load:hall:postgres`.
import { knee, lecture, neighbours } from './load/lecture';
import { memory } from './load/memory';
import { lessonScript, startUp } from './load/start';
import { onEachDatabase } from './support/database-kinds';

const PARTS = { start: startUp, hall: lecture, neighbours, memory, knee };
const NAMES = ['script', ...Object.keys(PARTS)];

const asked = process.argv.slice(2);
const unknown = asked.find((word) => ![...NAMES, 'embedded', 'postgres'].includes(word));
if (unknown) {
  console.error(`There is no part "${unknown}". Choose from: ${NAMES.join(', ')}; and embedded or postgres.`);
  process.exit(2);
}
const wanted = (name: string) => asked.includes(name) || !asked.some((word) => NAMES.includes(word));

if (wanted('script')) await lessonScript();
await onEachDatabase(asked, async (kind) => {
  for (const [name, part] of Object.entries(PARTS)) if (wanted(name)) await part(kind);
});
