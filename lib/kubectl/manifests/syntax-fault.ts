/** Text that cannot be read as YAML or JSON. `offset` counts from the start of the document. */
export class SyntaxFault extends Error {
  constructor(
    message: string,
    readonly offset: number,
  ) {
    super(message);
  }
}
