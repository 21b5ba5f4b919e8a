import { describe, expect, test } from "vitest";
import type { Evaluation } from "@/lib/model/schema/plan";
import { planner } from "./scenarios";

const workload = { messagesPerSecond: 100_000, messageBytes: 1000 };

describe("headroom", () => {
  const scenario = {
    workload: { ...workload, messagesPerSecond: 50_000 },
    placement: { instances: ["aws/c7g.2xlarge"], storage: ["gp3" as const] },
  };
  const planned = planner.plan(scenario).recommendations[0]!;
  const fitsAt = (times: number, cluster: Evaluation["cluster"]) =>
    planner.check({ workload: { ...workload, messagesPerSecond: 50_000 * times }, cluster }).fits;

  test("says how far the volumes in the bill go", () => {
    const asBought = planned.headroomWorking!.asBought!;
    expect(asBought).toBeLessThan(planned.headroom / 2);
    expect([0.99, 1.01].map((share) => fitsAt(asBought * share, planned.cluster))).toEqual([true, false]);
  });

  test("is the same in a check that leaves the volumes' size open, and names a limit that is not their size", () => {
    const cluster = { ...planned.cluster, storage: { type: "gp3" as const } };
    const checked = planner.check({ workload: scenario.workload, cluster });
    expect(checked.headroom).toBeCloseTo(planned.headroom, 4);
    expect(checked.bottleneck).not.toBe("storage");
    expect([0.99, 1.01].map((share) => fitsAt(checked.headroom * share, cluster))).toEqual([true, false]);
  });

  test("of given volumes needs no growth", () => {
    const checked = planner.check({ workload: scenario.workload, cluster: planned.cluster });
    expect(checked.headroomWorking).toMatchObject({ limit: "storage", asBought: null });
  });
});

describe("a check's first limit", () => {
  const cluster = { brokers: 6, instance: "aws/m7g.2xlarge", storage: { type: "gp3" as const } };

  test("is the one that growth reaches, and not the heap, which takes most of a light load", () => {
    const { bottleneck, headline } = planner.check({
      workload: { ...workload, messagesPerSecond: 20_000 },
      cluster,
    });
    expect(bottleneck).toBe("network-out");
    expect(headline).toContain("would bind first if the volumes grow");
  });

  test.each([
    [{}, "growing with it in size and speed. Whether yours are large and fast enough"],
    [{ disks: 1 }, "growing with it. Whether yours are large enough"],
  ])("says how far volumes of %j are taken to grow", (stated, words) => {
    const { warnings } = planner.check({
      workload,
      cluster: { ...cluster, storage: { type: "gp3", ...stated } },
    });
    expect(warnings.find(({ code }) => code === "size-assumed")!.message).toContain(words);
  });

  test("is the one that no lower rate cures, where there is no headroom", () => {
    const checked = planner.check({
      workload: { ...workload, messagesPerSecond: 1e6, partitions: 4500 },
      cluster: { ...cluster, storage: { type: "gp3", sizeGiB: 16_000 } },
    });
    expect([checked.headroom, checked.headroomWorking!.limit]).toEqual([0, "partitions"]);
  });

  test("is storage where volumes may grow no further, whatever else is stated of them", () => {
    const scenario = {
      workload: { ...workload, retentionHours: 4 },
      placement: { maxVolumeGiBPerBroker: 1000 },
    };
    const stated = planner.check({
      ...scenario,
      cluster: { ...cluster, storage: { type: "gp3", throughputMiBps: 400 } },
    });
    expect(stated.bottleneck).toBe("storage");
    expect(stated.headroom).toBeCloseTo(planner.check({ ...scenario, cluster }).headroom, 4);
  });
});
