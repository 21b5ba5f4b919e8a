/** Runs inside the bundle that `benchmarks/model.ts` makes, and prints its figures as JSON. */
import { median } from "simple-statistics";
import { builtInCatalog } from "@/lib/catalog";
import { planScenario } from "@/lib/planner";
import type { Scenario } from "@/lib/planner/scenario";

/** Each call has a rate of its own, so that nothing but the catalogue can be remembered from the last. */
function medianMs(
  messagesPerSecond: number,
  rounds: number,
  rest: Scenario = {},
  uncertainty: boolean = false,
): { ms: number; brokers: number } {
  let brokers = 0;
  const times = Array.from({ length: 2 * rounds }, (_, round) => {
    const workload = { messagesPerSecond: messagesPerSecond * (1 + round / 1000), messageBytes: 1000 };
    const started = performance.now();
    brokers =
      planScenario({ ...rest, workload }, builtInCatalog, { uncertainty }).recommendations[0]?.brokers ?? 0;
    return performance.now() - started;
  });
  return { ms: Number(median(times.slice(rounds)).toFixed(1)), brokers };
}

const everywhere = { placement: { regions: builtInCatalog.regions.map(({ id }) => id) } };
const workloads = Array.from({ length: 499 }, (_, index) => ({
  messagesPerSecond: 50 + 20_000 / (index + 1),
  messageBytes: 500 + 3 * index,
  retentionHours: 24 * (1 + (index % 7)),
  partitions: 6 * (1 + (index % 4)),
}));
/** Made up, and only timed. */
const evidence: Scenario["evidence"] = [
  {
    cluster: { brokers: 1, instance: "aws/m7g.xlarge", storage: { type: "tmpfs" } },
    kafka: { replicationFactor: 1, jvm: "corretto-21" },
    result: {
      operation: "produce",
      recordsPerSecond: 200_000,
      messageBytes: 1000,
      durationSeconds: 600,
      verdict: "saturated",
    },
  },
];
const figures = {
  "one region": medianMs(100_000, 60),
  "one region, 1M messages/s": medianMs(1_000_000, 40),
  "one region, 21,000 brokers or so": medianMs(1e10 / 1.1, 40),
  "one region, with uncertainty": medianMs(100_000, 8, {}, true),
  "one region, exact profile": medianMs(100_000, 40, { profile: "exact" }),
  "500 workloads": medianMs(1000, 3, { workloads }),
  "500 workloads with producers": medianMs(1000, 3, {
    workloads: workloads.map((each) => ({ ...each, producers: 4 })),
  }),
  "with a standby and growth": medianMs(100_000, 10, {
    standby: { region: "aws/us-west-2" },
    growth: { monthlyPercent: 3 },
  }),
  "with a run as evidence": medianMs(100_000, 10, { evidence }),
  "all regions": medianMs(100_000, 8, everywhere),
};
console.log(JSON.stringify(figures));
