import { CreaseBuild } from "./elements/build.ts";
import { CreaseCards } from "./elements/cards.ts";
import { CreaseCheck } from "./elements/check.ts";
import { CreaseDepth } from "./elements/depth.ts";
import { CreaseFit } from "./elements/fit.ts";
import { CreaseGrid } from "./elements/grid.ts";
import { CreasePredict } from "./elements/predict.ts";
import { CreaseRegions } from "./elements/regions.ts";
import { CreaseReveal } from "./elements/reveal.ts";
import { CreaseTrain } from "./elements/train.ts";
import { CreaseVideo } from "./elements/video.ts";
import type { Verdict } from "./engine/question.ts";

const ELEMENTS = {
  "crease-build": CreaseBuild,
  "crease-cards": CreaseCards,
  "crease-check": CreaseCheck,
  "crease-depth": CreaseDepth,
  "crease-fit": CreaseFit,
  "crease-grid": CreaseGrid,
  "crease-predict": CreasePredict,
  "crease-regions": CreaseRegions,
  "crease-reveal": CreaseReveal,
  "crease-train": CreaseTrain,
  "crease-video": CreaseVideo,
};

type Elements = { [Tag in keyof typeof ELEMENTS]: InstanceType<(typeof ELEMENTS)[Tag]> };

declare global {
  interface HTMLElementTagNameMap extends Elements {}
  interface GlobalEventHandlersEventMap {
    "crease-change": CustomEvent<{ id: string; state: object }>;
    "crease-result": CustomEvent<{ id: string; verdict: Verdict }>;
    "crease-keep": CustomEvent<{ ids: string[] }>;
  }
}

// A page may load the script twice, and a server may have no registry at all.
for (const [tag, element] of Object.entries(ELEMENTS)) {
  if (!globalThis.customElements?.get(tag)) globalThis.customElements?.define(tag, element);
}
