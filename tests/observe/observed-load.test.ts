import { sum } from "d3-array";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { catalogFrom } from "@/lib/catalog";
import { trafficFor } from "@/lib/model/answer";
import { plannerFor, planScenario } from "@/lib/planner";
import { checkObserved, planObserved } from "@/lib/planner/observed";
import { busyCores } from "@/lib/planner/observed/cpu-fit";
import { AHEAD_HOURS, observe } from "@/lib/planner/observed/scenario";
import { EXPORT_IDS, refusalOf } from "@/lib/reports/registry";
import { CLUSTER, snapshotOf, topic } from "./snapshots";

const catalog = catalogFrom(null);
const placement = { families: ["m7g"], storage: ["gp3" as const] };
const codes = ({ warnings }: { warnings: { code: string }[] }) => warnings.map(({ code }) => code);
const loaded = (snapshot: ReturnType<typeof snapshotOf>, given = {}) =>
  observe(given, snapshot, catalog, AHEAD_HOURS.check);

test("it says when a total is divided among topics by guess", () => {
  const measured = [topic("a", 1e6), topic("b", 2e6)];
  const listed = measured.map((each) => ({
    ...each,
    bytesPerSecond: undefined,
    messagesPerSecond: undefined,
  }));
  const figures = { bytesPerSecond: 3e6 };
  expect(codes(loaded(snapshotOf(listed, { figures })))).toContain("observed-shares-assumed");
  expect(codes(loaded(snapshotOf(measured, { figures })))).not.toContain("observed-shares-assumed");
});

describe("stored bytes are a floor", () => {
  // 187 MB/s for a day, three times over, is 49 TB.
  const snapshot = snapshotOf([topic("events", 187e6, { storedBytes: 140e12, partitionCount: 120 })]);

  test("140 TB on disk gives disks for 140 TB", () => {
    const plan = planObserved({ placement, kafka: { localRetentionHours: 1e6 } }, snapshot, catalog);
    expect(plan.demand.storedBytes).toBeGreaterThanOrEqual(140e12);
    for (const { brokers, storage } of plan.recommendations)
      expect(brokers * (storage.disks ?? 1) * storage.sizeGiB! * 2 ** 30).toBeGreaterThan(140e12);
    expect(codes(plan)).toContain("observed-floor");
    expect(
      checkObserved({ cluster: CLUSTER }, snapshot, catalog).limits.find(({ id }) => id === "storage")!
        .utilization,
    ).toBeGreaterThan(1.8);
  });

  test("unless tiering frees them, which is named and billed", () => {
    const plan = planObserved({ placement, kafka: { localRetentionHours: 2 } }, snapshot, catalog);
    expect(plan.demand.storedBytes).toBeLessThan(49e12);
    expect(plan.demand.tieredBytes).toBeGreaterThan((0.99 * 140e12) / 3);
    expect(plan.warnings[0]).toMatchObject({
      code: "freed-by-tiering",
      message: expect.stringContaining("140 TB"),
    });
  });

  test("a topic that is kept for ever gets room for its data and a year more", () => {
    const forEver = snapshotOf([topic("audit", 1e5, { keptForEver: true, storedBytes: 9e12 })]);
    const plan = planObserved({ placement, kafka: { localRetentionHours: 1e6 } }, forEver, catalog);
    expect(plan.demand.storedBytes / (9e12 + 3e5 * 365 * 86_400)).toBeCloseTo(1, 1);
    expect(codes(plan)).toContain("kept-for-ever");
  });
});

test("however topics are grouped, no total changes and nothing stored is lost", () => {
  const topics = fc.array(
    fc.record({
      rate: fc.constantFrom(0, 40, 3e3, 2e5, 9e6),
      size: fc.constantFrom(30, 1000, 200_000),
      reads: fc.constantFrom(0, 1, 3.5),
      storedBytes: fc.constantFrom(0, 5e6, 4e12),
      partitionCount: fc.constantFrom(1, 12, 300),
      replicationFactor: fc.constantFrom(1, 2, 3),
      more: fc.constantFrom(
        {},
        { retentionHours: 1 },
        { retentionHours: 720 },
        { keptForEver: true },
        { compacted: true },
        { retentionBytes: 1e9 },
        { tiered: true, localRetentionHours: 2 },
      ),
    }),
    { maxLength: 80, size: "max" },
  );
  fc.assert(
    fc.property(topics, (drawn) => {
      const all = [
        topic("first", 1e6),
        ...drawn.map(({ rate, size, reads, more, ...rest }, index) =>
          topic(`t${index}`, rate, {
            ...rest,
            ...more,
            messagesPerSecond: rate / size,
            egressBytesPerSecond: rate * reads,
          }),
        ),
      ];
      const { figures } = snapshotOf(all);
      const { scenario } = loaded(snapshotOf(all));
      const modelled = trafficFor(scenario, plannerFor(scenario, catalog).parameters).topics;
      const ratio = (of: (each: (typeof modelled)[number]) => number, expected?: number) =>
        sum(modelled, of) / expected!;
      expect(modelled.length).toBeLessThan(55);
      expect(ratio((each) => each.averageMessagesPerSecond, figures.messagesPerSecond)).toBeCloseTo(1, 6);
      expect(ratio((each) => each.averageBytesPerSecond, figures.bytesPerSecond)).toBeCloseTo(1, 2);
      expect(
        ratio(
          (each) => each.averageBytesPerSecond * each.workload.consumerGroups,
          figures.egressBytesPerSecond,
        ),
      ).toBeCloseTo(1, 2);
      expect(
        ratio((each) => each.localBytes * each.workload.replicationFactor, figures.storedBytes),
      ).toBeGreaterThan(0.999);
      expect(sum(modelled, ({ workload }) => workload.partitions! * workload.replicationFactor)).toBe(
        sum(all, (each) => each.partitionCount! * each.replicationFactor!),
      );
    }),
    { seed: 20, numRuns: 40 },
  );
});

describe("what was observed replaces what was typed", () => {
  const workload = {
    messagesPerSecond: 5,
    messageBytes: 77,
    peakFactor: 9,
    skew: 3,
    retentionHours: 1,
    batchBytes: 65_536,
  };

  test("and the rest stays", () => {
    const figures = { peakFactor: 2.5, peakHours: 3, skew: 1.3, monthlyGrowthPercent: 4 };
    const { scenario } = loaded(snapshotOf([topic("a", 2e6)], { figures }), {
      workload,
      growth: { monthlyPercent: 1 },
    });
    expect(scenario.workloads).toMatchObject([
      {
        name: "a",
        messagesPerSecond: 2000,
        peakFactor: 2.5,
        peakHours: 3,
        skew: 1.3,
        retentionHours: 24,
        consumerGroups: 1,
        batchBytes: 65_536,
      },
    ]);
    expect(scenario.growth?.monthlyPercent).toBe(4);
    expect(planScenario({ ...scenario, placement }, catalog).demand.ingressBytesPerSecond / 5e6).toBeCloseTo(
      1,
      3,
    );
  });

  test("a snapshot without rates takes the scenario's, else infers them, else says what it needs", () => {
    const unrated = {
      bytesPerSecond: undefined,
      messagesPerSecond: undefined,
      egressBytesPerSecond: undefined,
    };
    const sized = snapshotOf([topic("a", 2e6, unrated)], { figures: { peakFactor: undefined } });
    expect(loaded(sized, { workload }).scenario.workloads![0]).toMatchObject({
      messagesPerSecond: 5,
      peakFactor: 9,
    });
    expect(loaded(sized)).toMatchObject({ rateFrom: "stored-bytes", topics: [{ bytesPerSecond: 2e6 }] });
    expect(() => loaded(snapshotOf([topic("a", 0, { ...unrated, storedBytes: undefined })]))).toThrow(
      /workload.*neither rates nor sizes/,
    );
  });

  test("totals without topics, and totals above the topics', are all planned for", () => {
    const figures = { bytesPerSecond: 5e6, messagesPerSecond: 5000, storedBytes: 2e12 };
    for (const topics of [[], [topic("a", 1e6)]]) {
      const { demand } = checkObserved({ cluster: CLUSTER }, snapshotOf(topics, { figures }), catalog);
      expect(demand.ingressBytesPerSecond / 7.5e6).toBeCloseTo(1, 2);
      expect(demand.storedBytes).toBeGreaterThanOrEqual(2e12);
    }
  });

  test("a cluster with no writes is still sized for its data", () => {
    const { demand } = checkObserved(
      { cluster: CLUSTER },
      snapshotOf([topic("a", 0, { storedBytes: 3e12 })]),
      catalog,
    );
    expect(demand.storedBytes / 3e12).toBeCloseTo(1, 2);
  });
});

describe("observed CPU", () => {
  const withCpu = (figures: object) => snapshotOf([topic("a", 40e6)], { figures });
  const cpuOf = (figures: object) =>
    checkObserved({ cluster: CLUSTER }, withCpu(figures), catalog).limits.find(({ id }) => id === "cpu")!;

  test("is reproduced by the calibrated model, from cores or from a percentage", () => {
    for (const figures of [{ cpuCores: 12 }, { cpuPercent: 25 }]) {
      const { scenario } = loaded(withCpu(figures), { cluster: CLUSTER });
      expect(busyCores(scenario, CLUSTER, plannerFor(scenario, catalog).parameters, 1)(1)).toBeCloseTo(12, 1);
    }
  });

  test("moves the check and the plan, and is reconciled before it does", () => {
    expect(cpuOf({ cpuCores: 24 }).utilization).toBeGreaterThan(1.7 * cpuOf({ cpuCores: 12 }).utilization);
    const vcpus = (cpuCores: number) => {
      const [first] = planObserved(
        { placement, cluster: CLUSTER },
        withCpu({ cpuCores }),
        catalog,
      ).recommendations;
      return first!.brokers * first!.vcpu;
    };
    expect(vcpus(36)).toBeGreaterThan(2 * vcpus(6));
    const row = (cpuCores: number) =>
      checkObserved({ cluster: CLUSTER }, withCpu({ cpuCores }), catalog).reconciliation.find(
        ({ what }) => what === "cpu",
      )!;
    expect(row(24)).toMatchObject({ observed: 24, predicted: row(12).predicted });
  });

  test("teaches nothing when the brokers are nearly idle", () => {
    expect(cpuOf({ cpuCores: 0.1 }).utilization).toBe(cpuOf({}).utilization);
  });
});

test("no export gives a topic that is kept for ever, or one of a group, a retention that it does not have", () => {
  const refused = (topics: ReturnType<typeof topic>[]) => {
    const { scenario } = loaded(snapshotOf(topics), { placement });
    const subject = { scenario, plan: planScenario(scenario, catalog) };
    return EXPORT_IDS.filter((id) => /stands in/.test(refusalOf(id, subject) || ""));
  };
  const withRetention = ["properties", "tmpfs", "pafka", "strimzi", "terraform-msk"];
  expect(refused([topic("orders", 1e6)])).toEqual([]);
  expect(refused([topic("audit", 1e5, { keptForEver: true, storedBytes: 9e12 })])).toEqual(withRetention);
  expect(refused(Array.from({ length: 20 }, (_, index) => topic(`t${index}`, 1e5)))).toEqual(withRetention);
});
