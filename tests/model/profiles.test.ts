import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { everyCandidate, exhaustivePick } from "@/benchmarks/model/exhaustive";
import { publishedParameters } from "@/lib/calibration/published";
import { builtInCatalog } from "@/lib/catalog";
import { plannerOf } from "@/lib/model/planner";
import type { SizingScenario } from "@/lib/model/schema/scenario";
import { assumptionsOf } from "@/lib/model/assumptions";
import { designsOf } from "@/lib/model/search/designs";
import { filledSettings } from "@/lib/model/settings";
import { finish } from "@/lib/model/task";
import { LEVER_DEFAULTS } from "@/lib/planner/analysis/levers";
import { savings } from "@/lib/planner/analysis/savings";
import { asBuilt, onConfiguration, withKafka } from "@/lib/planner/analysis/variation";
import { explainChange } from "@/lib/planner/diff/causes";
import { validateScenario } from "@/lib/planner/scenario";
import { logUniform } from "./scenarios";

const parameters = publishedParameters(builtInCatalog);
const planner = plannerOf(parameters);
const placement = { families: ["m7g", "m6g", "c7g", "i4i"] };
const load = (messagesPerSecond: number, retentionHours = 24): SizingScenario => ({
  workload: { messagesPerSecond, messageBytes: 1000, retentionHours },
  placement,
});
const chosen = (scenario: SizingScenario) => planner.plan(scenario).choices!.map(({ field }) => field);

const scenarios = fc
  .record({
    messagesPerSecond: logUniform(100, 2e6),
    messageBytes: logUniform(100, 10_000),
    retentionHours: logUniform(1, 2000),
    consumerGroups: fc.constantFrom(0, 1, 3),
    partitions: fc.constantFrom(undefined, undefined, 1200),
    high: fc.constantFrom(undefined, undefined, 1.5),
  })
  .map(({ high, ...workload }): SizingScenario => {
    const rate = workload.messagesPerSecond;
    const messagesPerSecondRange = high && { low: rate / high, high: rate * high };
    return { workload: { ...workload, messagesPerSecondRange }, placement };
  });
const always = (holds: (scenario: SizingScenario) => void, numRuns = 10) =>
  fc.assert(fc.property(scenarios, holds), { seed: 18, numRuns, endOnFailure: true });

describe("a profile", () => {
  test("is production unless given, and fills only what is empty", () => {
    const settings = filledSettings({
      workload: { messagesPerSecond: 1, messageBytes: 1, skew: 1, consumerGroups: 0 },
    });
    const { profile, workloads, targets } = settings;
    expect([profile, targets.storage]).toEqual(["production", 0.7]);
    expect(workloads[0]).toMatchObject({ peakFactor: 2, skew: 1, laggingGroups: 0 });
    expect(assumptionsOf(settings)).toContainEqual({ field: "placement.rebuildHours", value: "24" });
    expect(() => validateScenario({ ...load(1), profile: "staging" })).toThrow(/profile.*staging/);
  });

  test.each([
    [{}, "zone"],
    [{ placement: { zones: 2 } }, "broker"],
    [{ kafka: { replicationFactor: 4 } }, "broker"],
    [{ kafka: { replicationFactor: 1 } }, "none"],
    [{ profile: "development" as const }, "none"],
  ])("survives what zones and replicas allow: %j", (change, survive) => {
    const scenario = { ...load(1000), ...change };
    expect(filledSettings(scenario).placement.survive).toBe(survive);
    expect(planner.cheapest(scenario)).not.toBeNull();
  });

  test("leaves the rate of a benchmark alone", () => {
    const cluster = { brokers: 6, instance: "aws/i4i.xlarge", storage: { type: "local" as const } };
    const rate = (profile: "exact" | "production") =>
      planner.check({ ...load(1e5), cluster, profile }).maxIngressBytesPerSecond;
    expect(rate("production")).toBe(rate("exact"));
  });

  test("is named as the cause when a plan saved without one is planned again", () => {
    const exact = planner.plan({ ...load(1e5), profile: "exact" });
    const today = planner.plan(load(1e5));
    const saved = { ...exact, profile: undefined };
    const causes = explainChange({
      saved,
      onSavedProfile: exact,
      onSavedEvidence: today,
      today,
      repriced: [],
      evidenceChanges: [],
    });
    expect(causes.map(({ cause, monthlyUsdChange }) => [cause, monthlyUsdChange])).toEqual([
      ["profile", today.recommendations[0]!.monthlyUsd! - exact.recommendations[0]!.monthlyUsd!],
    ]);
  });
});

describe("the pick", () => {
  test("every row passes a check at its cost and chance, and sizes the same when kept", () =>
    always((scenario) => {
      const { recommendations } = planner.plan(scenario, { limit: 2 });
      for (const row of recommendations) {
        const check = planner.check(asBuilt(scenario, row));
        expect([check.fits, check.monthlyUsd]).toEqual([true, row.monthlyUsd]);
        expect(planner.cheapest(onConfiguration(scenario, row))?.monthlyUsd).toBe(row.monthlyUsd);
      }
      const [first] = recommendations;
      expect(planner.cheapest(scenario)?.headline).toBe(first?.headline);
      if (!first) return;
      const { uncertainty } = planner.check(asBuilt(scenario, first), { uncertainty: true });
      expect(uncertainty!.chanceNotSaturated).toBeGreaterThanOrEqual(0.95);
    }));

  test("is that of a search which prunes nothing", () =>
    always((scenario) => {
      expect(planner.cheapest(scenario)?.monthlyUsd).toBe(exhaustivePick(scenario, parameters)?.usd);
    }));

  test("lists the cheapest of each family", () =>
    always((open) => {
      const scenario = { ...open, kafka: { localRetentionHours: 2 } };
      const all = everyCandidate(designsOf(scenario, parameters), {}, parameters);
      const rows = planner.plan(scenario).recommendations;
      for (const family of placement.families)
        expect(
          Math.min(...rows.filter((row) => row.family === family).map((row) => row.monthlyUsd!)),
        ).toBeCloseTo(all.find(({ best }) => best.machine.family === family)?.usd ?? Infinity, 1);
    }));

  test("allows for volumes that cost less once they are bought for the chance", () => {
    const scenario = {
      workload: { messagesPerSecond: 636_875, messageBytes: 8343, retentionHours: 315, consumerGroups: 3 },
    };
    expect(planner.cheapest(scenario)?.monthlyUsd).toBe(exhaustivePick(scenario, parameters)?.usd);
  });

  test("does not depend on whether ranges are asked for", () => {
    const headline = (uncertainty: boolean) => planner.plan(load(3e5), { uncertainty, limit: 2 }).headline;
    expect(headline(true)).toBe(headline(false));
  });

  test("prefers a current processor in a near tie, and above it what was measured", () => {
    const [first, second] = planner.plan(load(2000, 168)).recommendations;
    expect([first!.family, second!.family, second!.picks[0]]).toEqual(["m7g", "m6g", "cheapest"]);
    const measured = plannerOf({
      ...parameters,
      measuredJvms: ({ family }) => (family === "m6g" ? ["openjdk-17"] : null),
    });
    expect(measured.cheapest(load(2000, 168))).toMatchObject({ family: "m6g", jvm: "openjdk-17" });
  });
});

describe("a choice", () => {
  test("saves what turning it off costs", () =>
    always((scenario) => {
      const { choices, recommendations } = planner.plan(scenario, { limit: 1 });
      for (const { field, off, savesMonthlyUsd } of choices!) {
        const without = planner.cheapest(withKafka(scenario, { [field.replace("kafka.", "")]: off }));
        const moreUsd = without && without.monthlyUsd! - recommendations[0]!.monthlyUsd!;
        expect(savesMonthlyUsd?.toFixed(2), field).toBe(moreUsd?.toFixed(2));
      }
    }));

  test("must earn its place, and is never made under exact or against the user", () => {
    expect(chosen(load(2000, 168))).toEqual(["kafka.followerFetching", "kafka.controllers"]);
    expect(chosen(load(1e5, 72))).toEqual(["kafka.followerFetching", "kafka.localRetentionHours"]);
    expect(chosen({ ...load(1e5, 72), profile: "exact" })).toEqual([]);
    expect(chosen({ ...load(2000, 168), kafka: { followerFetching: false, controllers: 3 } })).toEqual([]);
  });
});

test("no saving on 1.5 GB/s is hard disks or a swarm of small brokers", () => {
  const scenario = { ...load(1.5e6, 72), placement: { ...placement, minVcpu: 16 } };
  const { savings: found, others } = finish(savings(planner, scenario, LEVER_DEFAULTS));
  expect(found.map(({ id }) => id)).toContain("one-zone");
  expect(others.map(({ id }) => id)).toEqual(
    expect.arrayContaining(["hard-disks", "smaller-brokers", "follower-fetching"]),
  );
});
