/** Something the operator can mend. The command line prints its message as one line, with no stack. */
export class OperatorError extends Error {
  override readonly name = 'OperatorError';
}
