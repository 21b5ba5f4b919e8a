import type { CostRow } from "../schema/parts";

/** What the exports make or a cluster needs, and no row prices. */
export function leftOutOfBill(costs: readonly CostRow[]): string {
  const has = (item: string): boolean => costs.some((row) => row.item === item);
  const cache = has("object-storage") ? ", which also hold the tiering plug-in's cache" : "";
  const metadata = has("controllers") ? "the controllers' small disks; " : "";
  return `Not in the bill: boot disks${cache}; ${metadata}monitoring, support and tax`;
}
