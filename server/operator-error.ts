/** Something the operator can mend. The command line prints its message as one line, with no stack. */
export class OperatorError extends Error {
  override readonly name = 'OperatorError';
}

/** Any other error as the rest of such a line. */
export function causeOf(error: unknown): string {
  if (error instanceof AggregateError) return causeOf(error.errors[0]);
  return error instanceof Error ? (error.message.split('\n')[0] ?? '') : 'unknown cause';
}
