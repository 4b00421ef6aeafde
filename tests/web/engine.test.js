// The reference fixtures, through WebAssembly.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { loadEngine } from "crease";
import { assertNear, fixture, parametersOf, signedArea } from "./support.js";

const engine = await loadEngine();

test("pieces match exact rationals", () => {
  for (const { name, network, domain, count, joints } of fixture("pieces-1d.json")) {
    const found = engine.pieces(network, domain);
    assert.equal(found.count, count, name);
    for (const [k, joint] of joints.entries()) assertNear(found.joints[k], joint, 1e-9 * Math.abs(joint));
  }
});

test("the 20-fold tent has a million pieces", () => {
  const { count, joints, slopes } = engine.pieces(engine.tent(20), [0, 1]);
  assert.deepEqual([count, joints.at(-1), slopes[0]], [2 ** 20, 1 - 2 ** -20, 2 ** 20]);
});

test("error bounds enclose high-precision values", () => {
  for (const { network, target, domain, maxError } of fixture("max-error.json")) {
    const { lower, upper } = engine.maxError(network, target, domain);
    assert.ok(lower <= maxError && maxError <= upper && upper - lower < 1e-9, target);
  }
});

test("regions match exact rationals, tile the box, and carry the network's map", () => {
  for (const { name, network, box, count } of fixture("regions-2d.json")) {
    const { regions } = engine.regions(network, box);
    assert.equal(regions.length, count, name);
    const area = regions.reduce((sum, { polygon }) => sum + signedArea(polygon), 0);
    assertNear(area / ((box[0][1] - box[0][0]) * (box[1][1] - box[1][0])), 1, 1e-10);
    const mapped = regions.map(
      ({ polygon: [[x, y]], weights, bias }) => x * weights[0][0] + y * weights[1][0] + bias[0],
    );
    assertNear(
      mapped,
      engine.forward(
        network,
        regions.map(({ polygon }) => polygon[0]),
      ),
      1e-9,
    );
  }
});

test("forward passes and training match PyTorch", () => {
  for (const { network, inputs, targets, optimizer, learningRate, steps, outputs, loss, after } of fixture(
    "training.json",
  )) {
    assertNear(engine.forward(network, inputs), outputs, 1e-12);
    assertNear([...engine.forwardFloat32(network, Float32Array.from(inputs.flat()))], outputs, 1e-5);
    const trainer = engine.createTrainer({ network, inputs, targets, optimizer, learningRate });
    assertNear(trainer.step(0), loss, 1e-5);
    trainer.step(steps);
    assertNear(parametersOf(trainer.network()), parametersOf(after), 1e-4);
    trainer.dispose();
  }
});

test("safetensors open, or are refused by name", () => {
  for (const { file, inputs, outputs, refused } of fixture("models/expected.json")) {
    const open = () => engine.readNetwork(readFileSync(`tests/fixtures/models/${file}`));
    if (refused)
      assert.throws(open, { code: "unsupported-network", message: new RegExp(refused.replace("it holds ", "")) });
    else assertNear(engine.forward(open(), inputs), outputs, 1e-9);
  }
});

test("every kind of typed answer gets its verdict", () => {
  for (const { question, typed, verdict, why } of fixture("answers.json"))
    assert.equal(engine.grade(question, typed).verdict, verdict, why);
});

test("a seed draws what SplitMix64 says, as it does natively", () => {
  // The reference implementation's first output for this seed; core_test.cpp holds the native build to it.
  const expected = (((6457827717110365317n >> 32n) * 1000n) >> 32n).toString();
  const question = { kind: "integer", answer: "{{n}}", parameters: { n: { min: 0, max: 999 } } };
  assert.equal(engine.variant(question, 1234567).answer, expected);
});
