type ApiErrorReason = 'NotFound' | 'AlreadyExists' | 'Conflict' | 'Invalid' | 'BadRequest' | 'Forbidden';

/** A refusal by the API server, worded as the real one words it. Nothing has changed when one is thrown. */
export class ApiError extends Error {
  constructor(
    readonly reason: ApiErrorReason,
    message: string,
    /** The field at fault, such as `spec.template.spec.containers[0].image`. */
    readonly field?: string,
  ) {
    super(message);
  }
}
