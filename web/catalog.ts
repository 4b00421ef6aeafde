export interface Entry {
  summary: string;
  /** For each attribute: an example value, and what it means. */
  attributes: Record<string, [example: string, meaning: string]>;
  /** Whether it takes JSON content, from `src` or from a child script. */
  content?: true;
  /** Whether a lesson counts it as a figure. */
  figure?: true;
  /** Besides `crease-change`. */
  events?: string[];
}

const target = (example: string): [string, string] => [example, "A formula in x."];
const domain = (example: string): [string, string] => [example, "From and to."];
const content: [string, string] = ["", "The address of the content as JSON, in place of a child script."];
const network: [string, string] = ["", "The address of a network to start from, as Crease JSON or safetensors."];
const seed: [string, string] = ["1", "Sets the starting weights."];

/** The elements as data, for the command, the gallery, the iframe page and the custom-elements manifest. */
export const CATALOG: Record<string, Entry> = {
  "crease-fit": {
    summary: "The interpolating network against a target.",
    figure: true,
    attributes: { target: target("x^2"), domain: domain("0,2"), units: ["4", "Hidden units."] },
  },
  "crease-depth": {
    summary: "The folded tent map, deep against shallow.",
    figure: true,
    attributes: { depth: ["3", "Folds, from 1 to 12."] },
  },
  "crease-grid": {
    summary: "A grid and a segment, through three layers.",
    figure: true,
    attributes: { activation: ["relu", "none or relu."] },
  },
  "crease-build": {
    summary: "A network made by hand, hinge by hinge.",
    figure: true,
    attributes: { target: target("x^2"), domain: domain("0,2"), formula: ["relu(x)", "The network to start from."] },
  },
  "crease-train": {
    summary: "Gradient descent beside the construction.",
    figure: true,
    attributes: {
      target: target("sin(pi x)"),
      domain: domain("-1,1"),
      view: ["", "From and to, if more than the domain is to be shown."],
      folds: ["0", "Learn the tent map with this many folds, in place of the target."],
      terms: ["false", "Plot the error of each term of the target."],
      widths: ["1,12,1", "Inputs, hidden layers and outputs."],
      activation: ["relu", "relu, tanh, sigmoid, gelu, sin or none."],
      optimizer: ["adam", "adam or sgd."],
      "learning-rate": ["0.01", "The size of a step."],
      steps: ["2000", "The length of a run."],
      seed,
      runs: ["1", "How many seeds train side by side."],
      src: network,
    },
  },
  "crease-regions": {
    summary: "The linear regions of a deep and a shallow network in the plane.",
    figure: true,
    attributes: {
      widths: ["2,6,6,6,1", "The deep network's inputs, hidden layers and outputs."],
      seed,
      target: ["x^2 + y^2", "A formula in x and y to train on."],
      steps: ["1000", "The length of a run."],
      src: network,
    },
  },
  "crease-check": {
    summary: "One graded question.",
    content: true,
    events: ["crease-result"],
    attributes: { label: ["Check", "The heading."], seed: ["0", "The first variant shown."], src: content },
  },
  "crease-predict": {
    summary: "A prediction to commit to.",
    content: true,
    attributes: { label: ["Predict", "The heading."], src: content },
  },
  "crease-reveal": {
    summary: "The answer to an earlier prediction, beside the learner's own.",
    attributes: { for: ["", "The id of the prediction. The default is the first on the page."] },
  },
  "crease-cards": { summary: "Recall cards.", content: true, events: ["crease-keep"], attributes: { src: content } },
  "crease-video": {
    summary: "A YouTube video that loads only when it is played.",
    attributes: {
      video: ["", "Its address or id."],
      name: ["", "Its title."],
      author: ["", "Who made it."],
      why: ["", "Why to watch it."],
    },
  },
};

export const entryFor = (tag: string): Entry | undefined => (Object.hasOwn(CATALOG, tag) ? CATALOG[tag] : undefined);
