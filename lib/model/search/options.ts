/** Every machine, storage and JVM that a scenario allows, before any is sized. */
import { type Broker, brokerOf, searchedJvms, withFastestJvm } from "../broker";
import type { Provider } from "../catalog";
import type { ModelParameters } from "../parameters";
import { cloudMachine, type Machine, ownMachine, takesPmem } from "../machine";
import type { Settings } from "../settings";
import { type Disk, UNLIMITED_DISK } from "../storage/disk";
import { givenDisk } from "../storage/given";
import { cloudDisks } from "../storage/options";
import { storageLabel } from "../vocabulary";
import type { Cause, Rejections } from "./rejections";

export interface Floor {
  minVcpu: number;
  minMemoryGiB: number;
}

export const meetsFloor = ({ vcpu, memoryGiB }: Machine, floor: Floor): boolean =>
  vcpu >= floor.minVcpu && memoryGiB >= floor.minMemoryGiB;

const HARD_DISKS: Cause = {
  reason: "Hard disks are searched only when asked for",
  remedy: "Name their type under storage; they suit large sequential writes with few lagging readers.",
};
const NEEDS_XEON: Cause = {
  reason: "Optane pmem works only beside a Xeon",
  remedy: "Give the server an Intel processor, or other storage.",
};
const OTHER_STORAGE: Cause = {
  reason: "This storage of your own server is not among the types asked for",
  remedy: "Add its type under storage, or search every type.",
};

function unsized(server: string, { cold, storage }: Disk, path: string): Cause {
  const field = `${path}${cold ? ".coldTier" : ""}.sizeGiB`;
  return {
    reason: `${server} on ${storageLabel(storage.type)} is left out, since its disks have no size`,
    remedy: `Give the size of each disk${cold ? " of its cold tier" : ""}.`,
    limit: "storage",
    field,
  };
}

const allows = (list: readonly string[] | undefined, name: string): boolean =>
  !list?.length || list.includes(name);

interface Menu {
  /** By machine. */
  options: Broker[][];
  /** A name for each option on hard disks that was left out. */
  hardDisks: string[];
}

function menuOf(provider: Provider, parameters: ModelParameters, settings: Settings): Menu {
  const { families, instances, storage } = settings.placement;
  const jvms = searchedJvms(settings);
  const named = instances?.length
    ? [...new Set(instances)].flatMap((id) => parameters.catalog.instances.get(id) ?? [])
    : parameters.catalog.instances.values();
  const menu: Menu = { options: [], hardDisks: [] };
  for (const instance of named) {
    if (instance.provider !== provider || !allows(families, instance.family)) continue;
    const machine = cloudMachine(instance);
    const { jvm } = withFastestJvm(machine, UNLIMITED_DISK, jvms, parameters);
    const options: Broker[] = [];
    for (const disk of cloudDisks(machine, instance, parameters, settings)) {
      const { type } = disk.storage;
      if (storage?.length ? storage.includes(type) : !disk.hardDisk && type !== "tmpfs")
        options.push(brokerOf(machine, disk, jvm, parameters));
      else if (!storage?.length && disk.hardDisk)
        menu.hardDisks.push(type === "local" ? instance.name : type);
    }
    if (options.length > 0) menu.options.push(options);
  }
  return menu;
}

/** The last menu of each provider: typing a rate or sweeping one asks for the same again. That of one instance is not kept. */
const menus = new WeakMap<ModelParameters, Partial<Record<Provider, { key: string; menu: Menu }>>>();

export function cloudOptions(
  provider: Provider,
  parameters: ModelParameters,
  settings: Settings,
  rejections: Rejections,
): Broker[][] {
  const { families, instances, storage, maxVolumeGiBPerBroker } = settings.placement;
  const key = JSON.stringify([families, instances, storage, maxVolumeGiBPerBroker, searchedJvms(settings)]);
  const last = menus.get(parameters)?.[provider];
  const menu = last?.key === key ? last.menu : menuOf(provider, parameters, settings);
  if (instances?.length !== 1) menus.set(parameters, { ...menus.get(parameters), [provider]: { key, menu } });
  rejections.add(HARD_DISKS, menu.hardDisks);
  return menu.options;
}

/** No floor or family applies to a server that the user has described. */
export function ownOptions(
  parameters: ModelParameters,
  settings: Settings,
  rejections: Rejections,
): Broker[] {
  const { instances, storage } = settings.placement;
  return settings.servers.flatMap((server, index) => {
    const machine = ownMachine(server.name, server.hardware);
    const disks = server.storage.map((each, option) =>
      givenDisk(each, machine, parameters, `servers.${index}.storage.${option}`),
    );
    if (!allows(instances, machine.id)) return [];
    return disks.flatMap((disk, option) => {
      const { type } = disk.storage;
      const cause = !allows(storage, type)
        ? OTHER_STORAGE
        : type === "pmem" && !takesPmem(machine)
          ? NEEDS_XEON
          : Number.isFinite(disk.capacityBytes)
            ? null
            : unsized(server.name, disk, `servers.${index}.storage.${option}`);
      if (cause) rejections.add(cause, [server.name]);
      return cause ? [] : withFastestJvm(machine, disk, searchedJvms(settings), parameters);
    });
  });
}
