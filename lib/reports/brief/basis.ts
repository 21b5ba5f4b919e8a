/** What was measured, what was taken from others, and what was assumed. */
import { extent } from "d3-array";
import type { Recommendation } from "@/lib/model/schema/plan";
import type { FilledWorkload } from "@/lib/model/filled-workload";
import type { Settings } from "@/lib/model/settings";
import type { Grade } from "@/lib/model/vocabulary";
import { workloadsOf } from "@/lib/model/workloads";
import { rangeText } from "@/lib/planner/diff/plans";
import { SECONDS_PER_HOUR } from "@/lib/units/constants";
import { counted, formatDuration, formatNumber, uncapitalized } from "@/lib/units/format";
import { figuresOf } from "../document/grounds";
import type { Subject } from "../subject";
import type { Point } from "./risks";

const MOST_NAMED = 2;

const times = (value: number): string => `${formatNumber(value)}×`;
const hours = (value: number): string => formatDuration(value * SECONDS_PER_HOUR);

/** The defaults that move a bill most. */
const LOAD_DEFAULTS = [
  ["peakFactor", "peak ÷ average", times],
  ["retentionHours", "retention", hours],
  ["consumerGroups", "consumer groups", formatNumber],
  ["compressionRatio", "compression", times],
] as const satisfies [keyof FilledWorkload, string, unknown][];

function loadDefaults({ scenario }: Subject, { workloads }: Settings): string[] {
  const given = workloadsOf(scenario);
  return LOAD_DEFAULTS.flatMap(([field, label, format]) => {
    const filled = workloads.filter((_, index) => given[index]?.[field] === undefined);
    // A resolved workload counts MirrorMaker among its groups.
    const [low, high] = extent(
      filled,
      (each) => each[field] - Number(field === "consumerGroups" && each.mirrored === true),
    );
    if (low === undefined) return [];
    const part = filled.length < workloads.length ? ` for ${counted(filled.length, "topic")}` : "";
    return `${label} ${rangeText({ low, high }, format)}${part}`;
  });
}

export function basisOf(subject: Subject, chosen: Recommendation, settings: Settings): Point[] {
  const { plan, scenario } = subject;
  const figures = figuresOf({ ...chosen, predictedLatency: undefined }, plan);
  const graded = (...grades: Grade[]): string[] =>
    figures.filter(({ grade }) => grades.includes(grade)).map(({ label }) => label);
  const share = ({ length }: string[]): string => `${length} of the ${figures.length} capacity figures`;
  const named = (labels: string[]): string =>
    `${share(labels)}${labels.length > MOST_NAMED ? ", among them:" : ":"} ${labels.slice(0, MOST_NAMED).map(uncapitalized).join("; ")}.`;
  const [measured, scaled, assumed] = [graded("measured"), graded("scaled"), graded("assumed")];
  const defaults = loadDefaults(subject, settings);
  const sentences = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join(" ");
  const staffed = chosen.costs.some(({ group }) => group === "staff");
  return [
    {
      title: "Measured",
      text:
        sentences(
          scenario.observedCpu && "The CPU use of your running cluster.",
          measured.length > 0 && `On this hardware, ${named(measured)}`,
          scaled.length > 0 && `Scaled from runs on other hardware, ${named(scaled)}`,
        ) || "Nothing of this cluster's capacity: no benchmark of your own sets it.",
    },
    {
      title: "Published",
      text: `${share(graded("published", "specified"))} are from others' benchmarks and vendors' specifications.`,
    },
    {
      title: "Assumed",
      text:
        sentences(
          defaults.length > 0 && `Not stated, so taken as: ${defaults.join("; ")}.`,
          assumed.length > 0 && `${defaults.length > 0 ? "Also " : ""}${named(assumed)}`,
        ) || "No capacity figure, and nothing of the peak, retention, readers or compression.",
    },
    {
      title: "Left out",
      text: `${staffed ? "Boot" : "People's time, boot"} disks, monitoring, support, taxes and the work of moving.`,
    },
  ];
}
