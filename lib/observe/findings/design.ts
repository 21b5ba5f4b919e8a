/** Changes to the cluster itself: where consumers fetch from, and the move to the recommended design. */
import { max, range, sum } from "d3-array";
import type { Check, Evaluation, Recommendation } from "@/lib/model/schema/plan";
import { instanceLabel, storageLabel } from "@/lib/model/vocabulary";
import { GiB, HOURS_PER_MONTH, SECONDS_PER_HOUR } from "@/lib/units/constants";
import {
  counted,
  formatBytes,
  formatDuration,
  formatNumber,
  formatRate,
  formatUsd,
} from "@/lib/units/format";
import type { Finding } from "../report";
import type { ClusterSnapshot } from "../snapshot";
import { kafkaTool, reassign } from "./commands";

// These are judgements.
/** Of what the slower side has to spare at the peak, the share that a copy may take. */
const COPY_SHARE = 0.5;
/** The old brokers stay this long after the copy, as the way back. */
const WATCH_DAYS = 7;
/** A smaller saving is within the error of the estimate. */
const WORTH_MOVING = 0.05;
const WEEK_SECONDS = 168 * SECONDS_PER_HOUR;

const SELECTOR = "replica.selector.class=org.apache.kafka.common.replica.RackAwareReplicaSelector";
const firstBroker = ({ brokers }: ClusterSnapshot): number | undefined =>
  brokers.map(({ id }) => id).find((id) => typeof id === "number");

/** `near` is the same cluster with follower fetching. */
export function followerFetching(check: Check, near: Check, snapshot: ClusterSnapshot): Finding[] {
  if (check.monthlyUsd === null || near.monthlyUsd === null) return [];
  const usd = check.monthlyUsd - near.monthlyUsd;
  if (usd < Math.max(1, check.monthlyUsd / 100)) return [];
  const id = firstBroker(snapshot);
  const crossing = ({ demand }: Check): string => formatRate(demand.crossZoneBytesPerSecond);
  return [
    {
      id: "follower-fetching",
      title: "Let consumers fetch from a replica in their own zone",
      savesMonthlyUsd: usd,
      atOnceMonthlyUsd: usd,
      paybackMonths: 0,
      risk: "low",
      evidence: [
        `Traffic between zones falls from ${crossing(check)} to ${crossing(near)}, with consumers spread evenly over the zones.`,
      ],
      cautions: [
        "A snapshot does not show whether this is on already. The first command does; if it is, say so with kafka.followerFetching.",
        "It takes a rolling restart and a setting in every consumer. Records arrive a little later, once the follower knows them to be committed.",
      ],
      topics: [],
      commands: [
        `${kafkaTool("configs", `--describe --all --entity-type brokers${id === undefined ? "" : ` --entity-name ${id}`}`)} | grep -E 'replica.selector.class|broker.rack'`,
        "# On each broker, whose broker.rack must be its zone; then restart them one at a time.",
        `echo '${SELECTOR}' >> server.properties`,
        "# In each consumer, set client.rack to its zone.",
      ],
    },
  ];
}

/** What one broker can copy beside its peak load. */
const spareRate = ({ logs, rebuildHours }: Evaluation): number =>
  logs && rebuildHours ? logs.peakBytesPerBroker / (rebuildHours * SECONDS_PER_HOUR) : 0;

function reassignment(to: Recommendation, { brokers }: ClusterSnapshot, throttle: number): string[] {
  const old = brokers.flatMap(({ id }) => (typeof id === "number" ? id : []));
  // Clear of the controllers' ids, which a snapshot does not list.
  const firstId = (Math.floor((max(old) ?? 0) / 1000) + 1) * 1000 + 101;
  const ids = range(firstId, firstId + to.brokers);
  return [
    `# Start the new brokers in this cluster, with unused node ids (here ${ids[0]} to ${ids.at(-1)}) and broker.rack set.`,
    `${kafkaTool("topics", "--list")} | sed 's/.*/{"topic":"&"}/' | paste -sd, - | sed 's/.*/{"version":1,"topics":[&]}/' > topics.json`,
    `${kafkaTool("reassign-partitions", `--topics-to-move-json-file topics.json --broker-list ${ids.join()} --generate`)} | sed -n '/^Proposed/{n;p;}' > move.json`,
    ...reassign("move.json", throttle),
    `# Point the clients' bootstrap servers at the new brokers. After ${WATCH_DAYS} days, stop the old ones.`,
  ];
}

/** Without it the copy would fill the new disks. */
function tieringFirst({ kafka: from }: Check, { kafka: to }: Recommendation): string[] {
  const hours = to?.localRetentionHours;
  if (hours === undefined || hours === from?.localRetentionHours) return [];
  const settings = `remote.storage.enable=true,local.retention.ms=${Math.round(hours * SECONDS_PER_HOUR * 1000)}`;
  return [
    "# First set up tiered storage on today's brokers, as the plan's server.properties does. Then, for each topic that is not compacted and is kept longer:",
    `# ${kafkaTool("configs", `--alter --entity-type topics --entity-name TOPIC --add-config ${settings}`)}`,
    "# Go on only once the brokers hold no more than the new disks will.",
  ];
}

export interface Move {
  from: Check;
  to: Recommendation;
  /** All replicas, as they stand. */
  storedBytes: number;
  zones: number;
  /** Changes of design that it rests on, as sentences. */
  changes: string[];
  /** False where the rate is the scenario's, or a guess. */
  rateObserved: boolean;
}

export function moveFinding(
  { from, to, storedBytes, zones, changes, rateObserved }: Move,
  snapshot: ClusterSnapshot,
): Finding[] {
  const usd = from.monthlyUsd === null || to.monthlyUsd === null ? null : from.monthlyUsd - to.monthlyUsd;
  if (from.fits && (usd ?? 0) <= (from.monthlyUsd ?? 0) * WORTH_MOVING) return [];
  const sameCluster = from.region === to.region && to.clusters === 1;
  const bytes = storedBytes;
  const rate = COPY_SHARE * Math.min(spareRate(from) * from.brokers, spareRate(to) * to.brokers);
  const days = rate > 0 ? Math.ceil(bytes / rate / SECONDS_PER_HOUR / 24) + WATCH_DAYS : null;
  const machinesUsd = sum(to.costs, (row) =>
    row.group === "compute" || row.group === "storage" ? row.monthlyUsd : 0,
  );
  const perGiB = from.costs.find(({ item }) => item === "cross-zone")?.unitUsd ?? null;
  const copyUsd = sameCluster && perGiB !== null ? ((bytes / GiB) * perGiB * (zones - 1)) / zones : null;
  const overlapUsd =
    days === null || to.monthlyUsd === null ? null : (machinesUsd * days * 24) / HOURS_PER_MONTH;
  const bothUsd = overlapUsd === null || copyUsd === null ? null : overlapUsd + copyUsd;
  const watched = rateObserved ? (snapshot.figures.observedSeconds ?? 0) : 0;
  const unsure = watched < WEEK_SECONDS || snapshot.partial;
  const name = `${formatNumber(to.brokers)} × ${instanceLabel(to.instance)} on ${storageLabel(to.storage.type)}`;
  const tiering = tieringFirst(from, to);
  // A throttle under a broker's own inflow would never let it catch up.
  const throttle = (rate + from.demand.diskWriteBytesPerSecond) / Math.min(from.brokers, to.brokers);
  return [
    {
      id: "move",
      title: `Move to ${name}${tiering.length > 0 ? ", with tiered storage" : ""}${from.fits ? "" : ", since today's cluster misses its targets"}`,
      savesMonthlyUsd: usd,
      atOnceMonthlyUsd: 0,
      paybackMonths: usd !== null && usd > 0 && bothUsd !== null ? bothUsd / usd : null,
      risk: unsure || !sameCluster ? "high" : "medium",
      evidence: [
        `${formatUsd(from.monthlyUsd)} a month today, against ${to.headline}`.replace(/\.?$/, "."),
        ...changes,
        days === null
          ? `There are ${formatBytes(bytes)} to copy, and at the peak the brokers have nothing to spare for it.`
          : `At most ${formatBytes(bytes)} to copy at ${formatRate(rate)}, half of what the slower side can spare, take ${formatDuration(bytes / rate)}. With ${WATCH_DAYS} days as the way back (assumed), both run for ${counted(days, "day")}.`,
        `Running both costs ${formatUsd(overlapUsd)}, and the copy's traffic ${copyUsd === null ? "has no known price" : formatUsd(copyUsd)}. People's time is not counted.`,
      ],
      cautions: [
        ...(unsure
          ? [
              `${watched > 0 ? `The load was watched for ${formatDuration(watched)}` : "No length of watching is known"}${snapshot.partial ? ", and a source failed" : ""}. Observe a whole week before you buy.`,
            ]
          : []),
        "A cloud volume cannot shrink, so smaller disks mean new brokers. A commitment on the old machines runs on until it ends.",
      ],
      topics: [],
      commands: sameCluster
        ? [...tiering, ...reassignment(to, snapshot, throttle)]
        : [
            "# It is another cluster: mirror the topics and the groups' offsets, then move the consumers, then the producers.",
            `printf '%s\\n' 'clusters=old,new' "old.bootstrap.servers=$BOOTSTRAP" "new.bootstrap.servers=$NEW_BOOTSTRAP" 'old->new.enabled=true' 'old->new.sync.group.offsets.enabled=true' 'replication.policy.class=org.apache.kafka.connect.mirror.IdentityReplicationPolicy' > mirror.properties`,
            "connect-mirror-maker.sh mirror.properties",
          ],
      move: { to: to.id, bytes, days, bothUsd },
    },
  ];
}
