export { loadEngine } from "./engine/engine.ts";
export { CreaseError, type ErrorCode } from "./engine/error.ts";
export type * from "./engine/question.ts";
export type * from "./engine/types.ts";
