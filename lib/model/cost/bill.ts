/** A place's prices under the scenario's terms, and the whole bill of a cluster there. */
import { formatNumber } from "@/lib/units/format";
import type { Broker } from "../broker";
import type { Catalog, Instance, Region, Volume } from "../catalog";
import { clusterCount } from "../load";
import { getOrSet, oncePer } from "../memo";
import type { SizedStorage } from "../storage/volume";
import type { Traffic } from "../traffic";
import { OWN_REGION, type StorageType, type VolumeType } from "../vocabulary";
import { type Charge, knownTotalOf, ownPrice, priceOf } from "./charge";
import { controllerRate, instanceCharges, type Rate, rateOf } from "./instances";
import { deviceCharges, serverCharges } from "./owned";
import { serviceCharges } from "./services";
import { operationCharges, volumeCharges } from "./volumes";

export interface Tariff {
  id: string;
  catalog: Catalog;
  /** Null for one's own servers. */
  region: Region | null;
  controller: Rate | null;
  rate(instance: Instance): Rate | null;
  /** What is left of a list price after the discount on the whole bill. */
  paidShare: number;
}

export const volumeOf = (catalog: Catalog, type: StorageType): Volume | undefined =>
  catalog.volumes.get(type as VolumeType);

/** The last tariff of each region, since the terms seldom change from one plan to the next. */
const tariffs = new WeakMap<Region, { terms: string; tariff: Tariff }>();

export function tariffOf(region: Region | null, catalog: Catalog, { settings }: Traffic): Tariff {
  if (!region) return { id: OWN_REGION, catalog, region, controller: null, rate: () => null, paidShare: 1 };
  const { controllerVcpu, controllerMemoryGiB } = settings.kafka;
  const terms = JSON.stringify([settings.pricing, controllerVcpu, controllerMemoryGiB]);
  const last = tariffs.get(region);
  if (last?.terms === terms) return last.tariff;
  const rates = new Map<Instance, Rate>();
  for (const instance of catalog.instances.values()) {
    if (instance.provider === region.provider) rates.set(instance, rateOf(instance, region, settings));
  }
  const tariff: Tariff = {
    id: region.id,
    catalog,
    region,
    controller: controllerRate(rates.values(), settings),
    rate: (instance) => rates.get(instance) ?? null,
    paidShare: 1 - settings.pricing.discountPercent / 100,
  };
  tariffs.set(region, { terms, tariff });
  return tariff;
}

export function controllerCharges(
  { region, controller }: Tariff,
  brokers: number,
  { settings }: Traffic,
): Charge[] {
  const count = settings.kafka.controllers * clusterCount(brokers, settings);
  if (count === 0) return [];
  if (controller) return instanceCharges("controllers", controller, count);
  const shared = { source: "Assumed: they run on machines that you already have", date: null };
  return [
    {
      item: "controllers",
      group: "compute",
      quantity: count,
      unit: "controller-months",
      price: priceOf(settings, "controllers/month", region ? null : 0, shared),
      words: () => ({
        label: "KRaft controllers",
        arithmetic: `${formatNumber(count)} of ${settings.kafka.controllerVcpu} vCPUs and ${settings.kafka.controllerMemoryGiB} GiB`,
      }),
    },
  ];
}

function storageCharges(
  broker: Broker,
  brokers: number,
  { catalog, region }: Tariff,
  traffic: Traffic,
): Charge[] {
  const { storage } = broker.disk;
  const volume = volumeOf(catalog, storage.type);
  if (!volume || !region) return storage.type === "local" ? [] : deviceCharges(broker, brokers);
  const sized =
    storage.sizeGiB === undefined ? { ...storage, sizeGiB: volume.minGiB } : (storage as SizedStorage);
  return [
    ...volumeCharges(volume, sized, brokers, region, traffic.settings),
    ...operationCharges(volume, region, traffic),
  ];
}

/** The discount on what is billed so far. */
export function discountCharges(charges: readonly Charge[], percent: number): Charge[] {
  if (percent === 0) return [];
  const words = { label: "Your discount", arithmetic: `${formatNumber(percent)}% of the rows above` };
  return [
    {
      item: "discount",
      group: "service",
      quantity: knownTotalOf(charges),
      unit: "USD billed",
      price: ownPrice(-percent / 100),
      words: () => words,
    },
  ];
}

export function staffCharges(usd: number | undefined): Charge[] {
  if (!usd) return [];
  const words = { label: "Staff", arithmetic: "People's time, as you entered it" };
  return [
    { item: "staff", group: "staff", quantity: 1, unit: "months", price: ownPrice(usd), words: () => words },
  ];
}

/** People's time comes last, since no vendor discounts it. */
function closed(charges: Charge[], { paidShare }: Tariff, { settings: { pricing } }: Traffic): Charge[] {
  if (paidShare < 1) charges.push(...discountCharges(charges, pricing.discountPercent));
  charges.push(...staffCharges(pricing.staffUsdPerMonth));
  return charges;
}

const servicesByRegion = oncePer((_: Traffic) => new Map<Region | null, Charge[]>());

const servicesOf = ({ region }: Tariff, traffic: Traffic): readonly Charge[] =>
  getOrSet(servicesByRegion(traffic), region, () => serviceCharges(region, traffic));

/** The rows that are the same for every candidate of a place. */
export const sharedUsd = (tariff: Tariff, traffic: Traffic): number =>
  knownTotalOf(closed([...servicesOf(tariff, traffic)], tariff, traffic));

export function billOf(broker: Broker, brokers: number, tariff: Tariff, traffic: Traffic): Charge[] {
  const { instance, hardware } = broker.machine;
  const { settings } = traffic;
  const rate = instance && tariff.rate(instance);
  const charges = rate
    ? instanceCharges("instances", rate, brokers)
    : hardware
      ? serverCharges(broker, hardware, brokers, tariff.catalog, settings)
      : [];
  charges.push(
    ...controllerCharges(tariff, brokers, traffic),
    ...storageCharges(broker, brokers, tariff, traffic),
    ...servicesOf(tariff, traffic),
  );
  return closed(charges, tariff, traffic);
}
