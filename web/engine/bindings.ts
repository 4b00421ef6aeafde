import type { Message, Outcome } from "./wire.ts";

/** What bindings/module.cpp registers. */
export interface Bindings {
  call(name: string, request: Message): Outcome<Message>;
  forwardFloat32(request: Message, inputs: Float32Array): Outcome<Float32Array>;
  readNetwork(options: Message, bytes: Uint8Array): Outcome<Message>;
  createTrainer(request: Message): Outcome<TrainerHandle>;
}

export interface TrainerHandle {
  step(request: Message): Outcome<number>;
  network(): Outcome<Message>;
  delete(): void;
  isDeleted(): boolean;
}
