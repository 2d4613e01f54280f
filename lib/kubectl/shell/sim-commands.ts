import { resolveVerb } from '../command/dispatch';
import { isRefusal } from '../command/errors';
import { sim } from '../sim';
import { parseScript } from './parse';

/**
 * The words after `sim` of each `sim` command that a line would run, with its subcommands first whatever
 * flags stood before them. A line that cannot be read runs nothing.
 */
export function simCommandsIn(command: string): string[][] {
  try {
    return parseScript(command)
      .flatMap(({ pipeline }) => pipeline)
      .filter(({ words }) => words[0] === sim.name)
      .map(({ words }) => resolveVerb(sim, words.slice(1)))
      .map(({ path, words }) => [...path.slice(1), ...words]);
  } catch (error) {
    if (isRefusal(error)) return [];
    throw error;
  }
}
