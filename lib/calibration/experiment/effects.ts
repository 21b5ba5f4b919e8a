/** What each thing that was varied did to the rate, in words. */
import { mean, rollup } from "d3-array";
import type { Effect } from "@/lib/model/schema/calibration";
import type { Evaluation } from "@/lib/model/schema/plan";
import { highestBy } from "@/lib/model/sizing";
import { type Contrast, contrastOf, type Noise } from "@/lib/runs/repeats";
import { counted, formatPercent } from "@/lib/units/format";
import { groupsOf } from "../resemblance";
import type { Cell, Experiment, Factor } from "./design";

const RIVALS_SHOWN = 4;
const RULES_OUT: Record<Effect["factor"], string> = {
  jvm: "A gap between JVMs on one machine is not the network or the disks.",
  machine: "The clients alone cannot have limited the slower.",
  storage: "A gap between kinds of storage on one machine is not the processor or the network.",
  size: "The slower size was not limited by the bandwidth of the network or the disks.",
};

const signed = (ratio: number): string => `${ratio < 1 ? "−" : "+"}${formatPercent(Math.abs(ratio - 1))}`;

export function contrastSentence(first: string, second: string, contrast: Contrast): string {
  const { ratio, interval, finding, pairs } = contrast;
  const gap = `${first} carried ${formatPercent(Math.abs(ratio - 1))} ${ratio < 1 ? "less" : "more"} than ${second}`;
  const over = pairs > 1 ? ` over ${counted(pairs, "pair")} of like setups` : "";
  const spread = interval ? ` (${signed(interval.low)} to ${signed(interval.high)} at 95% confidence)` : "";
  return {
    higher: `${gap}${over}, beyond the spread of your runs${spread}.`,
    lower: `${gap}${over}, beyond the spread of your runs${spread}.`,
    tie: `${first} and ${second} tie${over}: ${signed(ratio)} is within the spread of your runs${spread}.`,
    open: `${gap}${over}, but a lower bound leaves their order open: run both to saturation.`,
    untested: `${gap}; repeat the runs to tell that from noise.`,
  }[finding];
}

/** One level against each other that it met, the nearest rival first. */
function against(factor: Effect["factor"], key: string, groups: Cell[][], noise: Noise | null): Effect[] {
  const pairs = groups.flatMap((group) => {
    const own = group.find(({ levels }) => levels[factor].key === key);
    return own ? group.filter((cell) => cell !== own).map((rival) => ({ own, rival })) : [];
  });
  return groupsOf(pairs, ({ rival }) => rival.levels[factor].key)
    .map((met) => {
      const [first, second] = [met[0]?.own, met[0]?.rival].map(
        (cell) => cell?.levels[factor].label ?? "",
      ) as [string, string];
      const contrast = contrastOf(
        met.map(({ own, rival }) => [own.rate, rival.rate]),
        noise,
      );
      return { factor, first, second, ...contrast, message: contrastSentence(first, second, contrast) };
    })
    .sort((a, b) => a.ratio - b.ratio);
}

/** The level that is furthest above the others of its groups. */
function leaderOf(factor: Factor, groups: Cell[][]): string {
  const leads = groups.flatMap((group) => {
    const middle = mean(group, ({ rate }) => Math.log(rate.rate)) ?? 0;
    return group.map(({ levels, rate }) => ({ key: levels[factor].key, lead: Math.log(rate.rate) - middle }));
  });
  const byLevel = rollup(
    leads,
    (some) => mean(some, ({ lead }) => lead) ?? 0,
    ({ key }) => key,
  );
  return highestBy([...byLevel], ([, lead]) => lead)[0];
}

export function effectsOf({ groups, noise }: Experiment): Effect[] {
  return (Object.keys(RULES_OUT) as Effect["factor"][]).flatMap((factor) =>
    groups[factor].length === 0
      ? []
      : against(factor, leaderOf(factor, groups[factor]), groups[factor], noise)
          .slice(0, RIVALS_SHOWN)
          .map((effect, index, all) =>
            index === all.findIndex(({ finding }) => finding === "higher")
              ? { ...effect, message: `${effect.message} ${RULES_OUT[factor]}` }
              : effect,
          ),
  );
}

/** The chosen JVM against its nearest rival: on the chosen instance, where its own runs can tell. */
export function jvmReason({ groups, noise }: Experiment, { jvm, instance }: Evaluation): string | undefined {
  const own = groups.jvm.filter(([cell]) => cell?.levels.machine.key === instance);
  const [here] = against("jvm", jvm, own, noise);
  const [anywhere] = against("jvm", jvm, groups.jvm, noise);
  const agreed = anywhere && (!here || (here.finding === "untested" && anywhere.finding === "higher"));
  return (agreed ? anywhere : here)?.message;
}
