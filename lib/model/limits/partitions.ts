import { formatNumber } from "@/lib/units/format";
import { replicasIn } from "../load";
import type { Machine } from "../machine";
import { boughtDirectoriesOf } from "../storage/disk";
import { type Limit, ratioLine } from "./limit";

/** Amazon MSK's recommended partition replicas per broker (2026-06). */
const replicasAllowed = ({ vcpu }: Machine): number => (vcpu >= 16 ? 4000 : vcpu >= 8 ? 2000 : 1000);

export const partitions: Limit = {
  id: "partitions",
  worstCatchingUp: true,
  utilization: ({ machine, disk }, load) =>
    replicasIn(load, boughtDirectoriesOf(disk)) / replicasAllowed(machine),
  arithmetic({ machine, disk }, load) {
    const [replicas, allowed] = [replicasIn(load, boughtDirectoriesOf(disk)), replicasAllowed(machine)];
    return [
      `Supply: ${formatNumber(allowed)} partition replicas on ${machine.vcpu} vCPUs, by Amazon MSK's guidance`,
      ratioLine(`${formatNumber(replicas)} replicas a broker`, formatNumber(allowed), replicas / allowed),
    ];
  },
  remedy: "Use fewer partitions or brokers with more vCPUs.",
  estimates: () => [],
};
