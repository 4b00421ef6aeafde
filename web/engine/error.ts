export type ErrorCode =
  | "invalid-argument"
  | "invalid-network"
  | "invalid-expression"
  | "invalid-question"
  | "invalid-file"
  | "undefined-target"
  | "unsupported-network"
  | "limit-exceeded"
  | "diverged"
  | "disposed"
  | "load-failed";

/** Bad input. The `code` is stable, the message names the cause, and the engine works on afterwards. */
export class CreaseError extends Error {
  override readonly name = "CreaseError";
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
