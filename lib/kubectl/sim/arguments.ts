import type { Context } from '../command/context';
import { quoted } from '../command/errors';
import { didYouMean } from '../command/suggest';

export function choice<Choice extends string>(
  context: Context,
  word: string | undefined,
  choices: readonly Choice[],
): Choice {
  const chosen = choices.find((each) => each === word);
  if (chosen) return chosen;
  const given = word === undefined ? '' : `, not ${quoted(word)}${didYouMean(word, choices)}`;
  throw context.misuse(`expected ${choices.join(' or ')}${given}`);
}

/** The arguments, which must be as many as `names` says. */
export function exactly(context: Context, ...names: string[]): string[] {
  if (context.args.length === names.length) return context.args;
  throw context.misuse(`write it as: ${[...context.path, ...names].join(' ')}`);
}
