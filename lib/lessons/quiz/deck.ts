/** Simulating costs far more than a request, so a server draws few variants of a question and deals each many times. */
export const DECK = {
  size: 40,
  /** A variant is not dealt again until this many other learners have had theirs. */
  neighbours: 10,
  /** Nor to a learner who had it in this many of their latest attempts. */
  retakes: 10,
} as const;
