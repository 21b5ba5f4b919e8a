/** One's own hardware: purchase over its life, power and rack. */
import { sum } from "d3-array";
import { GB, GiB, HOURS_PER_MONTH, TB } from "@/lib/units/constants";
import { formatNumber, formatUsd } from "@/lib/units/format";
import type { Broker } from "../broker";
import type { Catalog, PowerFigure } from "../catalog";
import type { Cluster, Hardware, Storage } from "../schema/hardware";
import type { CostRow } from "../schema/parts";
import type { Settings } from "../settings";
import { storageLabel } from "../vocabulary";
import { type Charge, ownPrice, YOUR_FIGURE } from "./charge";

/** All assumed, and said so in each row that uses one. */
export const OWNED_DEFAULTS = { lifeMonths: 60, pue: 1.5, electricityUsdPerKwh: 0.15, rackUsdPerMonth: 50 };
const ASSUMED = { source: "Assumed", date: null };

const devicesOf = (storage: Storage): Storage[] =>
  storage.coldTier ? [storage, storage.coldTier] : [storage];

/** From fleet averages, with the processor at the CPU target. */
function estimatedWatts({ machine, disk }: Broker, catalog: Catalog, settings: Settings): number {
  const estimate = (component: PowerFigure["component"], name: string = "average"): PowerFigure | undefined =>
    catalog.power.find((each) => each.component === component && each.name === name);
  const watts = (power: PowerFigure | undefined): number =>
    power ? power.idleWatts + (power.fullWatts - power.idleWatts) * settings.targets.cpu : 0;
  const unstated = devicesOf(disk.storage).filter(
    (device) => device.watts === undefined && device.type !== "tmpfs",
  );
  const perTB = (device: Storage): number => watts(estimate(device.type.startsWith("hdd") ? "hdd" : "ssd"));
  return (
    machine.vcpu * watts(estimate("cpu", machine.processor) ?? estimate("cpu")) +
    ((machine.memoryGiB * GiB) / GB) * watts(estimate("memory")) +
    sum(unstated, (device) => (((device.disks ?? 1) * (device.sizeGiB ?? 0) * GiB) / TB) * perTB(device))
  );
}

function purchase(
  item: string,
  label: string,
  count: number,
  usd: number | undefined,
  lifeMonths: number | undefined,
): Charge {
  const months = lifeMonths ?? OWNED_DEFAULTS.lifeMonths;
  return {
    item,
    group: item.endsWith("devices") ? "storage" : "compute",
    quantity: count,
    unit: item === "instances" ? "server-months" : "device-months",
    price: ownPrice(usd === undefined ? undefined : usd / months),
    words: () => ({
      label,
      arithmetic:
        usd === undefined
          ? `${formatNumber(count)} with no purchase price`
          : `${formatNumber(count)} × ${formatUsd(usd)} ÷ ${formatNumber(months)} months of life${lifeMonths ? "" : " (assumed)"}`,
    }),
  };
}

/** What the rows of `purchase` spread over the hardware's life. */
export function purchaseUsdOf(costs: readonly CostRow[], { hardware }: Cluster): number | null {
  const bought = costs.filter(({ item, unit }) => item !== "rack" && /^(server|device)-months$/.test(unit));
  if (bought.some(({ monthlyUsd }) => monthlyUsd === null)) return null;
  return sum(bought, (row) => row.monthlyUsd) * (hardware?.lifeMonths ?? OWNED_DEFAULTS.lifeMonths);
}

/** A device with no price of its own is part of the server's; beside a cloud instance it is unknown. */
export function deviceCharges({ machine: { hardware }, disk }: Broker, brokers: number): Charge[] {
  return devicesOf(disk.storage)
    .filter(({ type, purchaseUsd }) => type !== "tmpfs" && (purchaseUsd !== undefined || !hardware))
    .map(({ type, disks = 1, purchaseUsd }, index) =>
      purchase(
        index === 0 ? "devices" : "cold-devices",
        `Disks: ${storageLabel(type)}`,
        brokers * disks,
        purchaseUsd,
        hardware?.lifeMonths,
      ),
    );
}

export function serverCharges(
  broker: Broker,
  hardware: Hardware,
  brokers: number,
  catalog: Catalog,
  settings: Settings,
): Charge[] {
  const { electricityUsdPerKwh: kwhUsd, pue = OWNED_DEFAULTS.pue } = settings.pricing;
  const { lifeMonths, rackUsdPerMonth: rackUsd, optanePurchaseUsd } = hardware;
  const watts =
    (hardware.watts ?? estimatedWatts(broker, catalog, settings)) +
    sum(devicesOf(broker.disk.storage), (device) => (device.disks ?? 1) * (device.watts ?? 0));
  return [
    purchase("instances", `Servers: ${broker.machine.name}`, brokers, hardware.purchaseUsd, lifeMonths),
    ...(optanePurchaseUsd === undefined
      ? []
      : [purchase("optane-memory", "Optane as memory", brokers, optanePurchaseUsd, lifeMonths)]),
    {
      item: "power",
      group: "compute",
      quantity: (brokers * watts * pue * HOURS_PER_MONTH) / 1000,
      unit: "kWh",
      price: ownPrice(
        kwhUsd ?? OWNED_DEFAULTS.electricityUsdPerKwh,
        kwhUsd === undefined ? ASSUMED : YOUR_FIGURE,
      ),
      words: () => ({
        label: "Power",
        arithmetic:
          `${formatNumber(brokers)} × ${formatNumber(watts)} W${hardware.watts === undefined ? " (estimated from Cloud Carbon Footprint's averages)" : ""}` +
          ` × PUE ${formatNumber(pue)}${settings.pricing.pue ? "" : " (assumed)"} × ${HOURS_PER_MONTH} hours`,
      }),
    },
    {
      item: "rack",
      group: "compute",
      quantity: brokers,
      unit: "server-months",
      price: ownPrice(
        rackUsd ?? OWNED_DEFAULTS.rackUsdPerMonth,
        rackUsd === undefined ? ASSUMED : YOUR_FIGURE,
      ),
      words: () => ({ label: "Rack space", arithmetic: `${formatNumber(brokers)} servers` }),
    },
  ];
}
