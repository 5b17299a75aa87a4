/** A failure with a stable code for programs, and a message that gives people the cause and the cure. */
export class PetError extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

/** Of a `PetError`, or of one of Node's errors. */
export function errorCode(error: unknown): string | undefined {
  return error instanceof Object && 'code' in error && typeof error.code === 'string'
    ? error.code
    : undefined;
}

export function errorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
