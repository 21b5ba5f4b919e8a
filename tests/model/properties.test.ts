import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { trafficFor } from "@/lib/model/answer";
import { storagePhrase } from "@/lib/model/headline";
import { heldIn } from "@/lib/model/load";
import { LIMITS } from "@/lib/model/limits";
import { fewestBrokers } from "@/lib/model/limits/minimum";
import type { Hardware, Storage } from "@/lib/model/schema/hardware";
import { checkSchema, planSchema } from "@/lib/model/schema/plan";
import { resolveSettings } from "@/lib/model/settings";
import { LIMIT_IDS } from "@/lib/model/vocabulary";
import {
  type Generated,
  logUniform,
  planner,
  scenariosOn,
  serverWith,
  STORAGES,
  workloads,
} from "./scenarios";

const numRuns = Number(process.env.PROPERTY_RUNS ?? 15);
const seeds = (process.env.PROPERTY_SEEDS ?? "20260101,1").split(",").map(Number);
const holds = <Values>(property: fc.IProperty<Values>) => {
  for (const seed of seeds) fc.assert(property, { seed, numRuns, endOnFailure: true });
};
const needs = (scenario: Generated) =>
  new Map(planner.plan(scenario).recommendations.map((each) => [each.instance, each]));
const orNever = (brokers: number | null | undefined) => brokers ?? Infinity;

const twoInstances = (scenario: Generated): Generated => ({
  ...scenario,
  placement: { ...scenario.placement, instances: scenario.placement.instances?.slice(1, 3) },
});

describe.each(STORAGES.map((storage) => [storagePhrase(storage), storage] as const))(
  "on %s",
  (_, storage) => {
    test("a recommendation passes check at the same cost, fails with a step fewer, and holds no NaN or infinity", () => {
      let recommended = 0;
      holds(
        fc.property(scenariosOn(storage), (scenario) => {
          const plan = planner.plan(scenario);
          // zod's numbers are finite; the sentences are searched apart.
          planSchema.parse(plan);
          expect(JSON.stringify(plan)).not.toMatch(/NaN|Infinity|undefined/);
          if (plan.recommendations.length === 0) expect(plan.rejections[0]?.limit).toBeOneOf([...LIMIT_IDS]);
          for (const {
            cluster,
            kafka,
            costs,
            monthlyUsd,
            brokers,
            limits,
            bottleneck,
            baselines,
            headroom,
          } of plan.recommendations) {
            recommended += 1;
            expect(
              costs.reduce((sum, row) => sum + row.quantity * (row.unitUsd ?? NaN), 0) / (monthlyUsd ?? NaN),
            ).toBeCloseTo(1, 9);
            const check = checkSchema.parse(planner.check({ ...scenario, kafka, cluster }));
            expect([check.fits, check.monthlyUsd]).toEqual([true, monthlyUsd]);
            expect(headroom).toBeGreaterThan(0.9999);
            expect(limits.find(({ id }) => id === bottleneck)?.brokersNeeded).toBe(
              Math.max(...limits.map((each) => orNever(each.brokersNeeded))),
            );
            expect(baselines.map((each) => each.brokers <= brokers)).toEqual([true, true]);
            expect(brokers).toBeGreaterThanOrEqual(fewestBrokers(resolveSettings(scenario)));
            if (brokers > 3)
              expect(
                planner.check({ ...scenario, kafka, cluster: { ...cluster, brokers: brokers - 3 } }).fits,
              ).toBe(false);
          }
        }),
      );
      expect(recommended).toBeGreaterThan(numRuns / 5);
    });

    test("more load never needs fewer brokers, for any limit", () => {
      holds(
        fc.property(scenariosOn(storage).map(twoInstances), logUniform(1.01, 10), (scenario, factor) => {
          const before = needs(scenario);
          const workload = {
            ...scenario.workload,
            messagesPerSecond: scenario.workload.messagesPerSecond * factor,
          };
          for (const [instance, more] of needs({ ...scenario, workload })) {
            const less = before.get(instance);
            expect(more.brokers).toBeGreaterThanOrEqual(orNever(less?.brokers));
            more.limits.forEach(({ id, brokersNeeded }, index) =>
              expect(orNever(brokersNeeded), id).toBeGreaterThanOrEqual(
                orNever(less?.limits[index]?.brokersNeeded),
              ),
            );
          }
        }),
      );
    });
  },
);

const OWN = STORAGES.filter(
  ({ purchaseUsd, type }) => purchaseUsd !== undefined || type === "tmpfs" || type === "pmem",
);
const BETTER: Record<string, [Partial<Hardware>, Partial<Storage>]> = {
  vCPUs: [{ vcpu: 64 }, {}],
  processor: [{ processor: "Intel Sapphire Rapids" }, {}],
  memory: [{ memoryGiB: 512 }, {}],
  "Optane as memory": [{ optaneMemoryGiB: 1000 }, {}],
  network: [{ networkGbps: 100 }, {}],
  disks: [{}, { disks: 12 }],
  "disk size": [{}, { sizeGiB: 8000 }],
};

test.each(Object.entries(BETTER))("better %s never need more brokers", (_, [hardware, disks]) => {
  holds(
    fc.property(
      fc.constantFrom(...OWN).chain((storage) => fc.tuple(fc.constant(storage), scenariosOn(storage))),
      ([storage, scenario]) => {
        const usual = serverWith({ ...storage, ...(storage.type === "tmpfs" ? {} : disks) });
        const better = { ...usual, hardware: { ...usual.hardware, ...hardware } };
        expect(orNever(planner.cheapest({ ...scenario, servers: [better] })?.brokers)).toBeLessThanOrEqual(
          orNever(planner.cheapest(scenario)?.brokers),
        );
      },
    ),
  );
});

test("what the fullest broker holds never rises with more brokers, however the topics and zones divide", () => {
  const topics = fc.array(workloads, { minLength: 1, maxLength: 6 });
  holds(
    fc.property(
      topics,
      fc.integer({ min: 1, max: 3 }),
      fc.integer({ min: 1, max: 5 }),
      (list, zones, disks) => {
        const traffic = trafficFor({ workloads: list, placement: { zones } }, planner.parameters);
        const series = Array.from({ length: 70 }, (_, index) => {
          const [load] = traffic.loads(index + 3);
          return [heldIn(load!, disks).directoryBytes, heldIn(load!, disks).brokerBytes, load!.writeBytes];
        });
        series
          .slice(1)
          .forEach((now, index) =>
            now.forEach((value, kind) =>
              expect(value).toBeLessThanOrEqual(series[index]![kind]! * (1 + 1e-9)),
            ),
          );
      },
    ),
  );
});

test("pruning never hides the winner: it is the cheapest of the instances planned one by one", () => {
  const families = ["m7g", "i4i", "c6in"];
  const instances = [...planner.catalog.instances.values()].filter(({ family }) => families.includes(family));
  holds(
    fc.property(scenariosOn({ type: "gp3" }), (generated) => {
      const alone = (placement: object) =>
        planner.cheapest({ ...generated, placement })?.monthlyUsd ?? Infinity;
      const each = instances.flatMap(({ id }) =>
        (["gp3", "gp2", "io2", "local"] as const).map((type) => alone({ instances: [id], storage: [type] })),
      );
      const found =
        planner.plan({ ...generated, placement: { families } }, { limit: 1 }).recommendations[0]
          ?.monthlyUsd ?? Infinity;
      expect(found.toPrecision(9)).toBe(Math.min(...each).toPrecision(9));
    }),
  );
});

test("sizing may skip the other states of a limit that says catching up is its worst", () => {
  let compared = 0;
  const scenarios = fc.constantFrom(...STORAGES).chain(scenariosOn);
  holds(
    fc.property(scenarios, (scenario) => {
      for (const { limits } of planner.plan(scenario).recommendations) {
        for (const { id, utilization, states } of limits) {
          const catchingUp = states["catching-up"];
          if (scenario.placement.survive === "none" || catchingUp === null) continue;
          // Sizing skips a lost zone for every limit.
          if (scenario.placement.survive === "zone")
            expect(catchingUp, id).toBeGreaterThanOrEqual((states["zone-down"] ?? 0) * (1 - 1e-12));
          if (!LIMITS.some((limit) => limit.id === id && limit.worstCatchingUp)) continue;
          compared += 1;
          expect(catchingUp, id).toBeGreaterThanOrEqual(utilization * (1 - 1e-12));
        }
      }
    }),
  );
  expect(compared).toBeGreaterThan(100);
});
