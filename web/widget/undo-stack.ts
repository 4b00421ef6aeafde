const MAX_STEPS = 100;

/** Earlier values, for undo. Changes in a row by one gesture, such as a drag or typing in a field, are one step. */
export class UndoStack<Value> {
  #values: Value[] = [];
  #gesture: unknown;

  get isEmpty(): boolean {
    return this.#values.length === 0;
  }

  /** Without a gesture, the change is a step of its own. */
  record(before: Value, gesture?: unknown): void {
    if (gesture === undefined || gesture !== this.#gesture)
      this.#values = [...this.#values.slice(1 - MAX_STEPS), before];
    this.#gesture = gesture;
  }

  endGesture(): void {
    this.#gesture = undefined;
  }

  undo(): Value | undefined {
    this.endGesture();
    return this.#values.pop();
  }
}
