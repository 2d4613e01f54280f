// The entry of every npm script. It loads nothing more until it knows that this Node can read it.
import { checkNode } from '../bin/check-node.js';
import '../bin/follow-npm.js';

checkNode(process.versions.node);
const [task, ...args] = process.argv.slice(2);

import('./tasks.js')
  .then(({ TASKS }) => TASKS[task](args))
  .catch((error) => {
    console.error(`setpoint: ${error.message}`);
    process.exitCode = 1;
  });
