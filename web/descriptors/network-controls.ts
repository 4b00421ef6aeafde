// What the descriptors of figures that open a network have in common.
import type { Activation, Network } from "../engine/types.ts";
import type { Control, NetworkSettings } from "./descriptor.ts";
import { memoizeLast } from "./memoize.ts";
import { numbersIn } from "./settings.ts";

export const NETWORK_DEFAULTS = { seed: 1, src: "", ownStart: false, network: "" };

export const NETWORK_ATTRIBUTES = {
  seed: "Sets the starting weights.",
  src: "The address of a network to start from, as Crease JSON, ONNX or safetensors.",
};

/** The change that leaves any opened network for one drawn from the seed. */
export const RANDOM_START = { network: "", ownStart: true };

const ACTIVATIONS: Record<Activation, string> = {
  relu: "ReLU",
  tanh: "tanh",
  sigmoid: "sigmoid",
  gelu: "GELU",
  sin: "sin",
  none: "none",
};

export const ACTIVATION_HELP = `One of ${Object.keys(ACTIVATIONS).join(", ")}.`;

const layersIn = memoizeLast((network: string): Network["layers"] => (network ? JSON.parse(network).layers : []));

export const newSeedButton = <S extends NetworkSettings>({ seed }: S, runs = 1): Control<S> => ({
  kind: "button",
  label: "New seed",
  set: () => ({ ...RANDOM_START, seed: seed + runs }) as Partial<S>,
});

export function widthsOf({ network, widths }: { network: string; widths: number[] }): number[] {
  const layers = layersIn(network);
  return layers[0] ? [layers[0].weights.length, ...layers.map(({ bias }) => bias.length)] : widths;
}

export const widthsField = <S extends NetworkSettings & { widths: number[] }>(settings: S): Control<S> => ({
  kind: "short",
  label: "Widths",
  setting: "widths",
  value: String(widthsOf(settings)),
  set: (text) => ({ ...RANDOM_START, widths: numbersIn(text) }) as Partial<S>,
});

/** It shows an opened network's own activation, and changes that while keeping the weights. */
export function activationMenu<S extends NetworkSettings & { activation: string }>(settings: S): Control<S> {
  const layers = layersIn(settings.network);
  const hidden = layers.slice(0, -1);
  const withActivation = (activation: string) =>
    JSON.stringify({ layers: [...hidden.map((layer) => ({ ...layer, activation })), ...layers.slice(-1)] });
  return {
    kind: "menu",
    label: "Activation",
    setting: "activation",
    choices: ACTIVATIONS,
    value: String([...new Set(hidden.map(({ activation }) => activation))]) || settings.activation,
    set: (activation) => ({ activation, ...(hidden.length && { network: withActivation(activation) }) }) as Partial<S>,
  };
}
