import { html, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { outlineOf, type Shape } from "./marks.ts";

export type LegendEntry = [label: string, role: string, shape?: Shape];

function item([label, role, shape]: LegendEntry): TemplateResult {
  return html`<li><svg width="24" height="12" aria-hidden="true">
    <path class="${shape ?? "line"} ${role}" d=${shape ? `M12 6${outlineOf(shape, 4.5)}` : "M1 6H23"}></path>
  </svg>${label}</li>`;
}

export const legend = (entries: LegendEntry[]): TemplateResult =>
  html`<ul class="legend" aria-label="Legend">${guard(entries.flat(), () => entries.map(item))}</ul>`;
