import { describe, expect, test } from "vitest";
import { builtInCatalog } from "@/lib/catalog";
import { idNamed } from "@/lib/catalog/providers";
import { wholeMBps } from "@/lib/catalog/providers/azure";
import type { CostRow } from "@/lib/model/schema/parts";
import { checkScenario, planScenario } from "@/tests/exact";
import type { Scenario } from "@/lib/planner/scenario";
import { compare, usd } from "../offerings/support";
import { azureItem, feedOf } from "./support/feeds";

const GIB = 2 ** 30;
const MONTH = 730 * 3600;
const LOAD = { messagesPerSecond: 100_000, messageBytes: 1000 };
const eastus = { regions: ["azure/eastus"] };
const plan = (scenario: Scenario) =>
  planScenario({ workload: LOAD, ...scenario }, builtInCatalog, { limit: 1 });
const bill = (costs: CostRow[]) => Object.fromEntries(costs.map((row) => [row.item, row.monthlyUsd]));
const near = (rows: Record<string, number>) =>
  Object.fromEntries(Object.entries(rows).map(([item, each]) => [item, expect.closeTo(each, 1)]));
const check = (storage: object, region = "westeurope", more: Scenario = {}) =>
  checkScenario(
    {
      workload: LOAD,
      placement: { regions: [`azure/${region}`] },
      cluster: { brokers: 6, instance: "azure/Standard_D8s_v5", storage: storage as never },
      ...more,
    },
    builtInCatalog,
  );

describe("a bill, by hand from Azure's prices", () => {
  test("of a plan on Premium SSD v2, whose throughput is sold in MB/s", () => {
    const [first] = plan({
      placement: { ...eastus, instances: ["azure/Standard_D8s_v5"], storage: ["premium-ssd-v2"] },
    }).recommendations;
    const { brokers, storage, costs, monthlyUsd } = first!;
    const volumes = brokers * (storage.disks ?? 1);
    const mbps = wholeMBps(storage.throughputMiBps!);
    expect(storage.throughputMiBps! * 1.048576).toBeCloseTo(mbps, 2);
    const rows = {
      instances: brokers * 0.384 * 730,
      // D2ps v6
      controllers: 3 * 0.0702 * 730,
      "volume-capacity": volumes * storage.sizeGiB! * 0.00011 * 730,
      "volume-throughput": volumes * (mbps - 125) * 0.000055 * 730,
      "cross-zone": 0,
    };
    expect(bill(costs)).toEqual(near(rows));
    expect(monthlyUsd).toBeCloseTo(
      Object.values(rows).reduce((a, b) => a + b),
      1,
    );
  });

  test("a fixed-size disk costs what the next size up does, and a Standard one its operations too", () => {
    const { costs, demand } = check({ type: "standard-ssd", sizeGiB: 600, disks: 2 });
    expect(bill(costs)).toMatchObject(
      near({
        "volume-capacity": 12 * 76.8,
        "volume-operations": ((demand.diskWriteBytesPerSecond * MONTH) / 262_144 / 10_000) * 0.002,
      }),
    );
    expect(check({ type: "premium-ssd", sizeGiB: 1025 }, "eastus").costs[2]!.monthlyUsd).toBeCloseTo(
      6 * 259.0457,
    );
    expect(check({ type: "standard-ssd", sizeGiB: 600 }, "eastus").monthlyUsd).toBeNull();
  });

  test("a reservation, local disks and Blob storage", () => {
    const { recommendations, demand } = plan({
      placement: { ...eastus, instances: ["azure/Standard_L8s_v3"], storage: ["local"] },
      kafka: { localRetentionHours: 2, controllers: 0 },
      pricing: { commitment: "three-year" },
    });
    const { brokers, costs } = recommendations[0]!;
    const rows = bill(costs);
    expect(rows.instances! / (brokers * 730 * 0.292314)).toBeCloseTo(1, 2);
    expect(rows["object-storage"]).toBeCloseTo((demand.tieredBytes / GIB) * 0.026);
    expect(Object.keys(rows).filter((item) => item.startsWith("volume"))).toEqual([]);
  });
});

test.each([60, 110, 170, 230, 330, 410])(
  "at %i MB/s, Premium SSD v2 has the four IOPS that each MB/s needs",
  (rate) => {
    const { storage } = plan({
      workload: { messagesPerSecond: rate * 4000, messageBytes: 1000, retentionHours: 0.1 },
      placement: { ...eastus, instances: ["azure/Standard_E32bs_v5"], storage: ["premium-ssd-v2"] },
    }).recommendations[0]!;
    expect(storage.iops).toBeGreaterThanOrEqual(4 * wholeMBps(storage.throughputMiBps!));
  },
);

test("a size is found in any letter case", () => {
  expect(idNamed(" standard_d8S_V5", builtInCatalog.instances.keys())).toBe("azure/Standard_D8s_v5");
});

describe("Event Hubs", () => {
  const hubs = (workload: object, placement = {}) =>
    compare({ workload: { ...LOAD, ...workload }, placement: { ...eastus, ...placement } });

  test("Standard is throttled by events, and bills each", () => {
    const option = hubs({ messagesPerSecond: 2500, messageBytes: 100 }).option("event-hubs");
    expect(option.size).toBe("3 throughput units");
    expect(usd(option, "unit", "ingress-events", "storage")).toBeCloseTo(
      3 * 0.03 * 730 + (2500 * MONTH * 0.028) / 1e6,
    );
    expect(option.rangeUsd!.high - option.rangeUsd!.low).toBeCloseTo(0.09 * 730);
  });

  test("Standard carries compressed topics uncompressed", () => {
    expect(
      hubs({ messagesPerSecond: 50, messageBytes: 50_000, compressionRatio: 4 }).option("event-hubs").size,
    ).toBe("3 throughput units");
  });

  test("Premium is sold in powers of two, and bills what it holds above 1 TB a unit", () => {
    const { option } = hubs({ messagesPerSecond: 11_000, retentionHours: 240 });
    expect(option("event-hubs").size).toBe("4 processing units");
    expect(usd(option("event-hubs"), "unit")).toBeCloseTo(4 * 1.027 * 730);
    const aboveGiB = (11_000 * 1013 * 240 * 3600 - 4e12) / GIB;
    expect(usd(option("event-hubs"), "storage") / (aboveGiB * 0.1)).toBeCloseTo(1, 1);
  });

  test("Dedicated takes three units to survive a zone", () => {
    expect(hubs({}).option("event-hubs").size).toBe("2 capacity units");
    expect(hubs({}, { survive: "zone" }).option("event-hubs").size).toBe("3 capacity units");
  });

  test("says which limit or price stands in the way", () => {
    expect(hubs({ retentionHours: 2400 }).refusal("event-hubs")!.reason).toContain("Days of retention: 100");
    expect(hubs({}, { regions: ["azure/uksouth"] }).refusal("event-hubs")!.code).toBe("no-price");
  });
});

describe("the Retail Prices feed", () => {
  const read = async (...Items: object[]) => {
    const { rows, notes } = await feedOf({ Items, NextPageLink: null });
    return { notes, prices: rows.map(({ item, rate, usd }) => [item, rate, usd]) };
  };
  const meter = (
    usd: number,
    productName: string,
    skuName: string,
    meterName: string,
    unitOfMeasure: string,
    more = {},
  ) => azureItem(usd, { serviceName: "Storage", productName, skuName, meterName, unitOfMeasure, ...more });

  test("takes the Linux price that is in force, and spreads a reservation over its term", async () => {
    const { prices } = await read(
      azureItem(0.5, { effectiveStartDate: "2020-01-01T00:00:00Z" }),
      azureItem(0.4),
      azureItem(0.6, { effectiveStartDate: "2999-01-01T00:00:00Z" }),
      azureItem(0.8, { productName: "Virtual Machines Dsv5 Series Windows" }),
      azureItem(0.7, { productName: "Dsv5 Series Cloud Services" }),
      azureItem(0.1, { meterName: "D8s v5 Spot" }),
      azureItem(2628, { type: "Reservation", reservationTerm: "3 Years" }),
      azureItem(3000, { type: "Reservation", reservationTerm: "5 Years" }),
    );
    expect(prices).toEqual([
      ["azure/Standard_D8s_v5", "onDemand", 0.4],
      ["azure/Standard_D8s_v5", "threeYear", 0.1],
    ]);
  });

  test("converts disks, Blob storage and Event Hubs, and names an unknown unit", async () => {
    const v2 = [
      "Azure Premium SSD v2",
      "Premium LRS",
      "Premium LRS Provisioned Throughput (MBps)",
      "1/Hour",
    ] as const;
    const { prices, notes } = await read(
      meter(0, ...v2),
      meter(0.000055, ...v2, { tierMinimumUnits: 125 }),
      meter(135.17, "Premium SSD Managed Disks", "P30 LRS", "P30 LRS Disk", "1/Month"),
      meter(1541, "Premium SSD Managed Disks", "P30 LRS", "P30 LRS Disk", "1/Month", { type: "Reservation" }),
      meter(7, "Premium SSD Managed Disks", "P30 LRS", "P30 LRS Disk Mount", "1/Month"),
      meter(200, "Premium SSD Managed Disks", "P30 ZRS", "P30 ZRS Disk", "1/Month"),
      meter(0.002, "Standard SSD Managed Disks", "E4 LRS", "E4 LRS Disk Operations", "10K"),
      meter(0.025, "General Block Blob v2", "Hot ZRS", "Hot ZRS Data Stored", "1 GB/Month", {
        tierMinimumUnits: 51200,
      }),
      meter(0.0625, "General Block Blob v2", "Hot ZRS", "Hot ZRS Write Operations", "10K"),
      meter(1.1, "Event Hubs", "Premium", "Premium Processing Unit", "1 Hour"),
      meter(160, "Event Hubs", "Dedicated", "Dedicated Capacity Unit", "1 Day"),
    );
    expect(prices).toEqual([
      ["premium-ssd-v2", "usdPerMiBpsMonth", expect.closeTo(0.0421, 5)],
      ["premium-ssd/P30", "usd", 135.17],
      ["standard-ssd/operations", "usd", 0.002],
      ["object-storage/storage-over-50-tib", "usd", 0.025],
      ["object-storage/put", "usd", 0.00625],
      ["event-hubs-premium/unit", "usd", 1.1],
    ]);
    expect(notes).toEqual(['Left out "Dedicated Capacity Unit": its unit "1 Day" is not known.']);
  });

  test("refuses another currency", async () => {
    await expect(read(azureItem(0.4, { currencyCode: "EUR" }))).rejects.toThrow("Items.0.currencyCode");
  });
});
