/** What pmem would really cost: a hot tier, as Pafka uses it. */
import { counted, formatNumber, formatUsd } from "@/lib/units/format";
import { withDisk } from "./broker";
import { billOf } from "./cost/bill";
import { totalOf } from "./cost/charge";
import { OWNED_DEFAULTS } from "./cost/owned";
import type { ModelParameters } from "./parameters";
import type { Baseline } from "./schema/plan";
import type { Candidate } from "./search/candidate";
import type { Settings } from "./settings";
import { cautiousBrokers } from "./search/caution";
import { type Disk, diskWith, UNLIMITED_DISK } from "./storage/disk";
import type { Traffic } from "./traffic";
import { storageLabel } from "./vocabulary";

/** pmem takes the writes, and the plan's own disks keep the retention behind it. */
export function hotTierOf(
  real: Candidate,
  pmem: Disk,
  parameters: ModelParameters,
  traffic: Traffic,
): Baseline["hotTier"] {
  const { best, tariff } = real;
  const { writeBytesPerSecond, singleWriteBytesPerSecond } = pmem;
  const tiered = diskWith(best.disk, {
    writeBytesPerSecond,
    singleWriteBytesPerSecond,
    seekCurve: null,
    cold: best.disk,
  });
  const brokers = Math.min(real.brokers, cautiousBrokers(withDisk(best, tiered), real) ?? Infinity);
  // The same bytes stay on the same kind of disk, so only the rest of the bill falls with the count.
  const diskless = (count: number): number =>
    totalOf(billOf(withDisk(best, UNLIMITED_DISK), count, tariff, traffic)) ?? NaN;
  const savedUsd = brokers === real.brokers ? 0 : diskless(real.brokers) - diskless(brokers);
  const sizeGiB = parameters.devices.pmem.sizeGiB ?? 0;
  const known = real.usd !== null && !Number.isNaN(savedUsd);
  const withoutPmemUsd = known ? (real.usd ?? 0) - savedUsd : null;
  const price = pmemPriceOf(traffic.settings, sizeGiB);
  const pmemUsd = price && price.usd * brokers;
  const monthlyUsd = withoutPmemUsd === null || pmemUsd === null ? null : withoutPmemUsd + pmemUsd;
  const breakEvenUsd = known ? savedUsd / brokers : null;
  const disks = storageLabel(best.disk.storage.type);
  const note = [
    `As a hot tier in front of ${disks}, which keeps the logs, pmem ` +
      (brokers < real.brokers ? `takes ${counted(brokers, "broker")}.` : "saves no broker."),
    price && monthlyUsd !== null
      ? `That is ${formatUsd(monthlyUsd)} a month, with ${formatUsd(pmemUsd)} for pmem at the price in ${price.server}.`
      : known &&
        savedUsd > 0 &&
        `That is ${formatUsd(withoutPmemUsd)} a month plus the pmem, which has no price here: it pays below ${formatUsd(breakEvenUsd)} a month for each broker's ${formatNumber(sizeGiB)} GiB.`,
  ];
  return { brokers, withoutPmemUsd, monthlyUsd, breakEvenUsd, note: note.filter(Boolean).join(" ") };
}

/** A month of `sizeGiB`. Nobody lists pmem any more, so the only price is one that the user gave for a server. */
function pmemPriceOf({ servers }: Settings, sizeGiB: number): { usd: number; server: string } | null {
  for (const { name, hardware, storage } of servers) {
    const pmem = storage.find(({ type, purchaseUsd }) => type === "pmem" && purchaseUsd !== undefined);
    if (pmem?.purchaseUsd === undefined) continue;
    const months = hardware.lifeMonths ?? OWNED_DEFAULTS.lifeMonths;
    return { usd: (pmem.purchaseUsd * sizeGiB) / (pmem.sizeGiB ?? sizeGiB) / months, server: name };
  }
  return null;
}
