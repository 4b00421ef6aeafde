// The same network in each peer, written the fastest way that its documentation offers.
import { setThreadsCount, setWasmPaths } from "@tensorflow/tfjs-backend-wasm";
import * as tf from "@tensorflow/tfjs-core";
import "@tensorflow/tfjs-core/dist/register_all_gradients";
import convnet from "convnetjs";
import { onnx } from "onnx-proto";
import * as ort from "onnxruntime-web/wasm";

setWasmPaths("./");
setThreadsCount(1);
await tf.setBackend("wasm");
ort.env.wasm.numThreads = 1;

const isHidden = (layer) => layer.activation !== "none";

/** TensorFlow.js fuses ReLU into its matrix product, and has no GELU in its core. */
function tfLayer(a, { weights, bias, activation }) {
  const z = tf.fused.matMul({ a, b: weights, bias, activation: activation === "relu" ? "relu" : "linear" });
  return activation === "gelu" ? tf.mul(tf.mul(z, 0.5), tf.add(tf.erf(tf.mul(z, Math.SQRT1_2)), 1)) : z;
}

function tfLayers(network, make) {
  const layers = network.layers.map((layer) => ({
    weights: make(tf.tensor2d(layer.weights)),
    bias: make(tf.tensor1d(layer.bias)),
    activation: layer.activation,
  }));
  return (inputs) => layers.reduce(tfLayer, inputs);
}

export function tfTrainer({ network, inputs, targets, learningRate, loss: kind }) {
  const model = tfLayers(network, (tensor) => tf.variable(tensor));
  const [x, y] = [tf.tensor2d(inputs), tf.tensor2d(targets)];
  const optimizer = tf.train.sgd(learningRate);
  const loss = () =>
    kind === "cross-entropy" ? tf.losses.softmaxCrossEntropy(y, model(x)) : tf.mean(tf.squaredDifference(model(x), y));
  return { step: () => optimizer.minimize(loss), loss: () => tf.tidy(() => loss().dataSync()[0]) };
}

/** For ReLU networks with one output. */
export function convnetTrainer({ network, inputs, targets, learningRate }) {
  const net = new convnet.Net();
  net.makeLayers([
    { type: "input", out_sx: 1, out_sy: 1, out_depth: inputs[0].length },
    ...network.layers.map((layer) => ({
      num_neurons: layer.bias.length,
      ...(isHidden(layer) ? { type: "fc", activation: "relu" } : { type: "regression" }),
    })),
  ]);
  for (const [l, dense] of net.layers.filter(({ layer_type }) => layer_type === "fc").entries()) {
    const { weights, bias } = network.layers[l];
    dense.biases.w.set(bias);
    for (const [j, filter] of dense.filters.entries()) filter.w.set(weights.map((row) => row[j]));
  }
  // Its loss is half the squared error, so twice the rate takes the same steps.
  const trainer = new convnet.Trainer(net, {
    method: "sgd",
    learning_rate: 2 * learningRate,
    momentum: 0,
    batch_size: inputs.length,
  });
  const examples = inputs.map((row) => new convnet.Vol(row));
  return {
    step() {
      for (const [k, example] of examples.entries()) trainer.train(example, targets[k]);
    },
    loss: () =>
      examples.reduce((sum, example, k) => sum + (net.forward(example).w[0] - targets[k][0]) ** 2, 0) / examples.length,
  };
}

export function tfForward(network, points) {
  const model = tfLayers(network, (tensor) => tensor);
  return () => tf.tidy(() => model(tf.tensor2d(points, [points.length / 2, 2])).dataSync());
}

export async function ortForward(network, points) {
  const FLOAT = 1;
  const tensor = (name, dims, floatData) => ({ name, dims, dataType: FLOAT, floatData });
  const port = (name, width) => ({
    name,
    type: { tensorType: { elemType: FLOAT, shape: { dim: [{ dimParam: "n" }, { dimValue: width }] } } },
  });
  const graph = {
    name: "mlp",
    input: [port("a0", 2)],
    output: [port(`z${network.layers.length - 1}`, network.layers.at(-1).bias.length)],
    initializer: network.layers.flatMap(({ weights, bias }, l) => [
      tensor(`w${l}`, [weights.length, bias.length], weights.flat()),
      tensor(`b${l}`, [bias.length], bias),
    ]),
    node: network.layers.flatMap((layer, l) => [
      { opType: "Gemm", input: [`a${l}`, `w${l}`, `b${l}`], output: [`z${l}`] },
      ...(isHidden(layer) ? [{ opType: "Relu", input: [`z${l}`], output: [`a${l + 1}`] }] : []),
    ]),
  };
  const session = await ort.InferenceSession.create(
    onnx.ModelProto.encode({ irVersion: 7, opsetImport: [{ version: 13 }], graph }).finish(),
  );
  return async () =>
    (await session.run({ a0: new ort.Tensor("float32", points, [points.length / 2, 2]) }))[graph.output[0].name].data;
}
