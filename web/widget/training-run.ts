import { messageOf } from "../engine/error.ts";
import type { Engine, Network, Trainer, TrainerOptions } from "../engine/types.ts";

/** The loss is recorded this many times in a run, at fixed steps, so that no curve depends on the frame rate. */
const CHECKPOINTS = 200;
/** A call into the engine is made longer only while it takes less than this. */
const SHORT_CALL_MS = 0.5;

/** Networks that train side by side, in step, with the history of their losses. */
export class TrainingRun {
  step = 0;
  /** For each network: step, loss, step, loss, … */
  readonly histories: number[][];
  losses: number[] = [];
  failure = "";
  readonly length: number;
  readonly stride: number;
  #trainers: Trainer[] = [];
  #callSteps = 1;
  #atCheckpoint: (run: TrainingRun) => void;

  constructor(
    engine: Engine,
    plans: TrainerOptions[],
    length: number,
    atCheckpoint: (run: TrainingRun) => void = () => {},
  ) {
    if (!Number.isInteger(length) || length < 1 || length > 1e6)
      throw new Error("steps must be a whole number from 1 to 1,000,000.");
    this.length = length;
    this.stride = Math.ceil(length / CHECKPOINTS);
    this.histories = plans.map(() => []);
    this.#atCheckpoint = atCheckpoint;
    try {
      for (const plan of plans) this.#trainers.push(engine.createTrainer(plan));
      this.#take(0);
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  get over(): boolean {
    return this.step >= this.length || this.failure !== "";
  }

  networks(): Network[] {
    return this.#trainers.map((trainer) => trainer.network());
  }

  /** Trains up to step `goal`, or for as far as `milliseconds` allow. */
  advance(goal: number, milliseconds: number): void {
    const deadline = performance.now() + milliseconds;
    for (let now = performance.now(); this.step < goal && !this.over && now < deadline; ) {
      try {
        this.#take(
          Math.min(this.#callSteps, this.stride - (this.step % this.stride), Math.min(goal, this.length) - this.step),
        );
      } catch (error) {
        this.failure = messageOf(error);
      }
      const took = performance.now() - now;
      now += took;
      this.#callSteps =
        took < SHORT_CALL_MS ? Math.min(2 * this.#callSteps, this.stride) : Math.ceil(this.#callSteps / 2);
    }
  }

  #take(steps: number): void {
    this.losses = this.#trainers.map((trainer) => trainer.step(steps));
    this.step += steps;
    if (this.step % this.stride !== 0 && this.step !== this.length) return;
    for (const [index, loss] of this.losses.entries()) this.histories[index]?.push(this.step, loss);
    this.#atCheckpoint(this);
  }

  dispose(): void {
    for (const trainer of this.#trainers) trainer.dispose();
  }
}
