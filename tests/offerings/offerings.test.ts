import { describe, expect, test } from "vitest";
import { builtInCatalog } from "@/lib/catalog";
import { planSchema } from "@/lib/model/schema/plan";
import { OFFERING_IDS } from "@/lib/offerings/ids";
import { checkScenario } from "@/tests/exact";
import { validateScenario } from "@/lib/planner/scenario";
import { GiB, SECONDS_PER_MONTH, TiB } from "@/lib/units/constants";
import { serverWith } from "../model/scenarios";
import { compare, LOAD, usd } from "./support";

const plain = compare({ workload: LOAD });
const writtenGiB = (plain.demand.ingressBytesPerSecond * SECONDS_PER_MONTH) / GiB;
const LOGS = { ...LOAD, messagesPerSecond: 1.5e6, retentionHours: 72, consumerGroups: 3 };

describe("the comparison", () => {
  test("answers for every offering, in the contract's shape, with self-run at the plan's cost", () => {
    const answered = new Set([...plain.options!, ...plain.unavailable!].map(({ offering }) => offering));
    expect([...answered].sort()).toEqual(OFFERING_IDS.filter((id) => id !== "quote").sort());
    expect(planSchema.parse(plain).options).toEqual(plain.options);
    expect(plain.option("self-run").monthlyUsd).toBeCloseTo(plain.recommendations[0]!.monthlyUsd!);
    expect(plain.options!.flatMap(({ costs }) => costs).filter(({ group }) => !group)).toEqual([]);
  });

  test("a standby adds no traffic between zones to any way of running it", () => {
    const crossing = (plan: typeof plain) =>
      Object.fromEntries(
        plan.options!.map(({ id, costs }) => [
          id,
          costs.find(({ item }) => item === "cross-zone")?.quantity.toFixed(),
        ]),
      );
    const mirrored = crossing(compare({ workload: LOAD, standby: { region: "aws/us-west-2" } }));
    expect(Number(mirrored["msk-standard:aws/us-east-1"])).toBeGreaterThan(0);
    expect(crossing(plain)).toMatchObject(mirrored);
  });

  test("refuses an unknown offering by name, and compares only those named", () => {
    expect(() => validateScenario({ workload: LOAD, offerings: ["kinesis"] })).toThrow(/offerings.*kinesis/);
    const { options } = compare({ workload: LOAD, offerings: ["warpstream"] });
    expect(options!.map(({ offering }) => offering).sort()).toEqual(["self-run", "warpstream"]);
  });

  test("an unknown price never wins, until it is entered", () => {
    const scenario = {
      workload: LOAD,
      placement: { regions: ["gcp/europe-west3"] },
      offerings: ["google-managed" as const],
    };
    const open = compare(scenario);
    const { monthlyUsd, headline, costs } = open.options!.at(-1)!;
    expect([monthlyUsd, headline, open.cheaperOption]).toEqual([
      null,
      expect.stringContaining("at least"),
      undefined,
    ]);
    const overrides = Object.fromEntries(
      costs.filter((row) => row.unitUsd === null).map((row) => [row.priceKey, 0.001]),
    );
    expect(compare({ ...scenario, pricing: { overrides } }).cheaperOption).toContain("Google Managed Kafka");
  });

  test("gives all but a quote the same discount, and each its own staff", () => {
    const pricing = { discountPercent: 30, staffUsdPerMonth: 9000, managedStaffUsdPerMonth: 2000 };
    const { option } = compare({ workload: LOAD, pricing, quotes: [{ name: "Acme", monthlyUsd: 5000 }] });
    expect(option("msk-express").monthlyUsd).toBeCloseTo(
      plain.option("msk-express").monthlyUsd! * 0.7 + 2000,
    );
    expect(option("diskless").monthlyUsd).toBeCloseTo(plain.option("diskless").monthlyUsd! * 0.7 + 9000);
    const id = "confluent-cloud:enterprise";
    expect(option(id).rangeUsd!.high).toBeCloseTo(plain.option(id).rangeUsd!.high * 0.7 + 2000);
    expect(option("quote-1").monthlyUsd).toBe(7000);
  });

  test("says what a dearer service must save in people's time", () => {
    const { option, recommendations } = compare({
      workload: LOAD,
      quotes: [{ name: "Acme", monthlyUsd: 90_000 }],
    });
    expect(option("quote-1").breakEvenUsd).toBeCloseTo(90_000 - recommendations[0]!.monthlyUsd!);
    expect(option("quote-1").comparison).toMatch(/cheaper if it saves you over \$[\d,]+ a month/);
  });

  test("sets own servers beside the cloud", () => {
    const servers = [serverWith({ type: "nvme", disks: 4, sizeGiB: 8000, purchaseUsd: 800 })];
    const { option } = compare({ workload: LOAD, servers });
    expect([option("own-servers").region, option("self-run").region]).toEqual(["own", "aws/us-east-1"]);
  });

  test("two clouds under a commitment are both committed, and what has no such price says so", () => {
    const { recommendations, option } = compare({
      workload: { messagesPerSecond: 2e6, messageBytes: 100, retentionHours: 1 },
      placement: { regions: ["aws/eu-central-1", "gcp/europe-west3"], zones: 1 },
      pricing: { commitment: "three-year" },
    });
    expect(recommendations[0]!.costs[0]!.label).toContain("three-year commitment");
    expect(option("diskless:aws/eu-central-1").costs[0]!.label).toContain("three-year commitment");
    expect(option("msk-express").comparison).toContain("It has no three-year price; on demand like it");
  });

  test("ranks on demand where a machine that is asked for has no committed price", () => {
    const scenario = { workload: LOAD, placement: { instances: ["aws/m8a.2xlarge", "aws/r7i.2xlarge"] } };
    const { warnings, recommendations } = compare({ ...scenario, pricing: { commitment: "one-year" } });
    expect(recommendations[0]!.family).toBe("m8a");
    expect(warnings.find(({ code }) => code === "commitment-uneven")?.message).toContain("m8a.2xlarge");
  });
});

describe("MSK", () => {
  test("bills only the clients' crossings, and takes follower fetching unless it is turned off", () => {
    const open = compare({ profile: "production", workload: LOAD });
    expect(usd(open.option("msk-express"), "cross-zone")).toBeCloseTo((2 / 3) * writtenGiB * 0.02);
    expect(usd(plain.option("msk-express"), "cross-zone")).toBeCloseTo(2 * writtenGiB * 0.02);
    const off = compare({ profile: "production", workload: LOAD, kafka: { followerFetching: false } });
    expect(usd(off.option("msk-standard"), "cross-zone")).toBeCloseTo(2 * writtenGiB * 0.02);
  });

  test.each([LOAD, LOGS])(
    "Standard is one cluster that passes a check, where three brokers fewer do not",
    (workload) => {
      const { brokers, clusters, instance, volume, kafka } = compare({
        workload,
        kafka: { localRetentionHours: 12 },
      }).option("msk-standard");
      const fits = (count: number, sizeGiB: number) =>
        checkScenario(
          {
            workload,
            kafka: { ...kafka, jvm: "corretto-17" },
            cluster: {
              brokers: count,
              instance: instance!.replace("kafka.", "aws/"),
              storage: { type: "gp3", throughputMiBps: 250, ...volume, sizeGiB, iops: 4000 },
            },
          },
          builtInCatalog,
        ).fits;
      expect([clusters, fits(brokers!, volume!.sizeGiB), fits(brokers! - 3, 16_384)]).toEqual([
        1,
        true,
        false,
      ]);
    },
  );

  test("Standard bills tiered data for three days at least", () => {
    const { costs } = compare({ workload: LOAD, kafka: { localRetentionHours: 4 } }).option("msk-standard");
    expect(costs.find(({ item }) => item === "tiered-storage")!.quantity).toBeCloseTo(
      (writtenGiB * 72) / 730,
    );
  });

  test("has two zones in us-west-1", () => {
    const { option, refusal, warnings } = compare({
      workload: LOAD,
      placement: { regions: ["aws/us-west-1"] },
    });
    expect([option("msk-standard").zones, refusal("msk-express")?.code]).toEqual([2, "zones"]);
    expect(warnings.map(({ code }) => code)).toContain("region-zones");
  });

  test("100,000 producers rule out IAM, and Serverless with it", () => {
    const { option, refusal } = compare({
      workload: { ...LOAD, messagesPerSecond: 20_000, producers: 100_000 },
    });
    expect(option("msk-standard").requires.join()).toMatch(
      /up to 100,00\d connections, and IAM allows 3,000/,
    );
    expect(refusal("msk-serverless")).toMatchObject({
      code: "limit",
      reason: expect.stringContaining("Connections"),
    });
  });

  test("holds a partition to its throttle", () => {
    const { refusal } = compare({ workload: { ...LOAD, partitions: 6 } });
    expect(refusal("msk-express")?.reason).toContain("needs 7 partitions");
    expect(refusal("msk-serverless")?.reason).toContain("needs 21 partitions");
  });
});

test("Google takes 120,000 replicas in two clusters, with a broker for each 4,000", () => {
  const workload = { ...LOAD, messagesPerSecond: 5000, partitions: 40_000 };
  expect(
    compare({ workload, placement: { regions: ["gcp/us-central1"] } }).option("google-managed"),
  ).toMatchObject({
    clusters: 2,
    brokers: 30,
    size: "422 vCPUs, 1,688 GiB, in 2 clusters",
  });
});

test("Confluent takes the largest need in units, keeps its range, and has no price past its elastic types", () => {
  const { size, rangeUsd, monthlyUsd } = compare({ workload: { ...LOAD, partitions: 10_000 } }).option(
    "confluent-cloud:enterprise",
  );
  expect(size).toBe("4 eCKUs");
  expect(rangeUsd!.high - monthlyUsd!).toBeCloseTo(
    4 * 730 * 0.25 + 3 * writtenGiB * 0.015 + 3 * 730 * 0.0055,
  );
  expect(
    compare({ workload: { ...LOGS, messagesPerSecond: 3e6 } }).option("confluent-cloud:dedicated").monthlyUsd,
  ).toBeNull();
});

test("what lacks a feature or misses the latency goal is unavailable", () => {
  const payments = compare({
    workload: { ...LOAD, transactions: true, maxMessageBytes: 3e7 },
    goals: { p99Ms: 30 },
  });
  expect(["diskless", "warpstream", "confluent-cloud"].map((id) => payments.refusal(id)?.code)).toEqual([
    "feature",
    "latency",
    "limit",
  ]);
  const quick = compare({ workload: LOAD, goals: { p99Ms: 100 } });
  expect(quick.refusal("diskless")?.code).toBe("latency");
  expect(quick.option("confluent-cloud:freight")).toBeUndefined();
  expect(quick.option("warpstream").monthlyUsd).toBeGreaterThan(plain.option("warpstream").monthlyUsd!);
});

test("WarpStream's fee is on uncompressed bytes, band by band", () => {
  const option = compare({ workload: { ...LOAD, compressionRatio: 4 } }).option("warpstream");
  const [all, band] = [(1e8 * SECONDS_PER_MONTH) / GiB, (50 * TiB) / GiB];
  expect(usd(option, "ingress", "ingress-over-50-tib")).toBeCloseTo(band * 0.01 + (all - band) * 0.0075);
});
