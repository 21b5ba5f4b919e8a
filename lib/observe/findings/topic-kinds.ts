/** The ways in which a topic costs more than it needs to, and what a snapshot must show to confirm each. */
import { max } from "d3-array";
import { GB, MB, SECONDS_PER_HOUR } from "@/lib/units/constants";
import { counted, formatBytes, formatDuration, formatRate } from "@/lib/units/format";
import { byUseUsd, type TopicCost, totalUsd } from "../cost-shares";
import type { Finding } from "../report";
import type { ClusterSnapshot } from "../snapshot";
import type { TopicLoad } from "../topic-loads";
import { exactTopic, kafkaTool, option } from "./commands";

// These are judgements.
const DAY_SECONDS = 24 * SECONDS_PER_HOUR;
/** Long enough to see a weekly job. */
const WATCHED_SECONDS = 7 * DAY_SECONDS;
const STALE_SECONDS = 30 * DAY_SECONDS;
const FEWEST_NEEDLESS_PARTITIONS = 48;
/** A tenth of what the model lets a partition carry. */
const PARTITION_BYTES_PER_SECOND = 1 * MB;
const PARTITION_BYTES = 25 * GB;
const GROUPS_SHOWN = 5;

const UNSEEN_READERS =
  "A snapshot does not show how new a topic is, groups that the observing user may not describe, or jobs that run less often than was watched. Ask each topic's owner first.";

export interface Candidate {
  cost: TopicCost;
  usd: number;
  byUseUsd: number;
  fact: string;
  commands: string[];
}

export interface Kind {
  id: string;
  risk: Finding["risk"];
  title(topics: string): string;
  /** The title where the snapshot suggests it and cannot confirm it. */
  question(topics: string): string;
  cautions: string[];
  suggested(cost: TopicCost, snapshot: ClusterSnapshot): Omit<Candidate, "cost"> | null;
  /** What the snapshot lacks, or false for each thing that it has. */
  lacks(topic: TopicLoad, snapshot: ClusterSnapshot): (string | false)[];
}

/** How long each topic was watched. The totals may come from a month, and the topics' shares from ten seconds. */
const watched = ({ figures }: ClusterSnapshot): number =>
  figures.warnings.some(({ code }) => code === "topic-shares") ? 0 : (figures.observedSeconds ?? 0);
const isWritten = ({ seen }: TopicLoad): boolean => Boolean(seen.bytesPerSecond || seen.messagesPerSecond);
const isRead = ({ seen, readers }: TopicLoad): boolean =>
  Boolean(seen.egressBytesPerSecond || readers?.length);
const isUnwritten = (topic: TopicLoad): boolean =>
  (topic.seen.bytesPerSecond ?? topic.seen.messagesPerSecond) !== undefined && !isWritten(topic);
const lacksGroups = ({ readers }: TopicLoad): string | false => !readers && "the consumer groups";
const lacksReads = ({ seen }: TopicLoad, snapshot: ClusterSnapshot): string | false =>
  (seen.egressBytesPerSecond === undefined || watched(snapshot) < WATCHED_SECONDS) &&
  "a week of each topic's reads";
const lacksPolicy = ({ seen }: TopicLoad): string | false =>
  seen.compacted === undefined && "each topic's cleanup policy";

const deleted = (cost: TopicCost, fact: string): Omit<Candidate, "cost"> => ({
  usd: totalUsd(cost),
  byUseUsd: byUseUsd(cost),
  fact,
  commands: [kafkaTool("topics", `--delete ${exactTopic(cost.topic.seen.name)}`)],
});

const empty: Kind = {
  id: "empty-topics",
  risk: "medium",
  title: (topics) => `Delete ${topics} left empty`,
  question: (topics) => `Find out whether anyone needs ${topics} left empty`,
  cautions: [
    "A producer that writes only now and then would fail, or recreate its topic with default settings.",
    UNSEEN_READERS,
  ],
  suggested(cost) {
    const { seen, partitions = 0 } = cost.topic;
    const holdsNothing =
      (seen.messages ?? seen.storedBytes) === 0 && !(seen.tiered && seen.messages === undefined);
    return holdsNothing && !isWritten(cost.topic) && !isRead(cost.topic)
      ? deleted(cost, `no record in ${counted(partitions, "partition")}`)
      : null;
  },
  lacks(topic, snapshot) {
    const { keptForEver, retentionHours = 0 } = topic.seen;
    // Whatever was written within its retention would still be there.
    const quietSeconds = Math.max(
      keptForEver ? Infinity : retentionHours * SECONDS_PER_HOUR,
      isUnwritten(topic) ? watched(snapshot) : 0,
    );
    return [lacksGroups(topic), quietSeconds < WATCHED_SECONDS && "a week of each topic's writes"];
  },
};

function quietSecondsOf(topic: TopicLoad, snapshot: ClusterSnapshot): number {
  const { lastWrittenAt } = topic.seen;
  const sinceLast = lastWrittenAt ? (Date.parse(snapshot.takenAt) - Date.parse(lastWrittenAt)) / 1000 : 0;
  return Math.max(sinceLast, isUnwritten(topic) ? watched(snapshot) : 0);
}

const stale: Kind = {
  id: "stale-topics",
  risk: "high",
  title: (topics) => `Archive and delete ${topics} gone stale`,
  question: (topics) => `Find out whether anyone needs ${topics} that may be stale`,
  cautions: [
    "Deleted data cannot be brought back, and a long retention may be a legal duty.",
    UNSEEN_READERS,
  ],
  suggested(cost, snapshot) {
    const { seen } = cost.topic;
    const quiet = quietSecondsOf(cost.topic, snapshot);
    const suspect = seen.lastWrittenAt ? quiet >= STALE_SECONDS : isUnwritten(cost.topic);
    return seen.storedBytes && suspect && !isWritten(cost.topic) && !isRead(cost.topic)
      ? deleted(
          cost,
          `${formatBytes(seen.storedBytes)}, with no write ${quiet > 0 ? `for ${formatDuration(quiet)}` : "seen"}`,
        )
      : null;
  },
  lacks: (topic, snapshot) => [
    lacksGroups(topic),
    lacksReads(topic, snapshot),
    lacksPolicy(topic),
    // A month of metrics ends a little short of 30 days.
    quietSecondsOf(topic, snapshot) < STALE_SECONDS * 0.9 && "a month of each topic's writes",
  ],
};

const unread: Kind = {
  id: "unread-topics",
  risk: "high",
  title: (topics) => `Stop writing to ${topics} that nobody reads`,
  question: (topics) => `Find out whether anyone reads ${topics}`,
  cautions: [
    "Stop the producers before you delete. An audit log is written to be read only one day.",
    UNSEEN_READERS,
  ],
  suggested(cost) {
    const { seen, readers, bytesPerSecond } = cost.topic;
    const looked = readers !== undefined || seen.egressBytesPerSecond !== undefined;
    if (!looked || !isWritten(cost.topic) || isRead(cost.topic)) return null;
    const found = deleted(cost, `${formatRate(bytesPerSecond)} in, and no reader seen`);
    const writers = kafkaTool("acls", `--list --resource-pattern-type match ${option("topic", seen.name)}`);
    return { ...found, commands: [writers, `# Once its producers have stopped: ${found.commands[0]}`] };
  },
  lacks: (topic, snapshot) => [lacksGroups(topic), lacksReads(topic, snapshot), lacksPolicy(topic)],
};

const lagsOf = ({ seen, readers = [] }: TopicLoad): (number | undefined)[] =>
  readers.map(({ lagByTopic, lag }) => lagByTopic?.find(({ topic }) => topic === seen.name)?.lag ?? lag);

const retention: Kind = {
  id: "unused-retention",
  risk: "high",
  title: (topics) => `Shorten the retention of ${topics} to what readers use`,
  question: (topics) => `Find out whether readers use the retention of ${topics}`,
  cautions: [
    "Older data is deleted within minutes and cannot be brought back. A retention may be a legal duty, or kept for a replay after a fault.",
    "Lag is that of one moment.",
    UNSEEN_READERS,
  ],
  suggested(cost) {
    const { seen, readers = [], bytesPerSecond, replicationFactor } = cost.topic;
    const { retentionHours = 0, storedBytes, messagesPerSecond, egressBytesPerSecond = 0 } = seen;
    // Three days outlast a weekend's outage.
    const hours = retentionHours > 168 * 2 ? 168 : 72;
    if (
      retentionHours < 2 * hours ||
      !storedBytes ||
      !messagesPerSecond ||
      seen.tiered ||
      readers.length === 0
    )
      return null;
    const lagSeconds = (max(lagsOf(cost.topic), (lag) => lag) ?? 0) / messagesPerSecond;
    const replayed = egressBytesPerSecond > 1.1 * readers.length * bytesPerSecond;
    const keptBytes = Math.max(
      bytesPerSecond * hours * SECONDS_PER_HOUR * replicationFactor,
      (storedBytes * hours) / retentionHours,
    );
    if (replayed || lagSeconds > (hours * SECONDS_PER_HOUR) / 10 || keptBytes >= storedBytes) return null;
    return {
      usd: cost.stored * (1 - keptBytes / storedBytes),
      byUseUsd: 0,
      fact: `${formatDuration(retentionHours * SECONDS_PER_HOUR)} kept for ${counted(readers.length, "group")}; ${formatDuration(hours * SECONDS_PER_HOUR)} would free ${formatBytes(storedBytes - keptBytes)}`,
      commands: [
        kafkaTool(
          "configs",
          `--alter --entity-type topics ${option("entity-name", seen.name)} --add-config retention.ms=${hours * SECONDS_PER_HOUR * 1000}`,
        ),
      ],
    };
  },
  lacks: (topic, snapshot) => [
    lacksReads(topic, snapshot),
    lacksPolicy(topic),
    lagsOf(topic).includes(undefined) && "each group's lag",
  ],
};

const partitions: Kind = {
  id: "needless-partitions",
  risk: "high",
  title: (topics) => `Replace ${topics} with fewer partitions`,
  question: (topics) => `Find out whether the partitions of ${topics} are needed`,
  cautions: [
    "Kafka cannot remove a partition: producers and then consumers move to a new topic. Keys land on other partitions, so order across the move and joins on equal counts break.",
    "A group needs a partition for each of its members, which a snapshot does not count. Copy the old topic's other settings and ACLs.",
  ],
  suggested(cost, { figures, brokers }) {
    const { seen, partitions: count = 0, replicationFactor, bytesPerSecond, readers = [] } = cost.topic;
    if (count < FEWEST_NEEDLESS_PARTITIONS || !isWritten(cost.topic)) return null;
    const step = Math.max(3, brokers.length);
    const peak = bytesPerSecond * Math.max(2, figures.peakFactor ?? 0);
    const needed = Math.max(
      12,
      peak / PARTITION_BYTES_PER_SECOND,
      (seen.storedBytes ?? 0) / replicationFactor / PARTITION_BYTES,
    );
    const enough = Math.ceil(needed / step) * step;
    if (enough * 4 > count) return null;
    const ms = seen.keptForEver
      ? -1
      : seen.retentionHours && Math.round(seen.retentionHours * SECONDS_PER_HOUR * 1000);
    return {
      usd: cost.partitions * (1 - enough / count),
      byUseUsd: 0,
      fact: `${counted(count, "partition")} for ${formatRate(bytesPerSecond)}; ${enough} would do`,
      commands: [
        ...readers
          .slice(0, GROUPS_SHOWN)
          .filter(({ name }) => !/\p{Cc}/u.test(name))
          .map(({ name }) => kafkaTool("consumer-groups", `--describe --members ${option("group", name)}`)),
        kafkaTool(
          "topics",
          `--create ${option("topic", `${seen.name.slice(0, 240)}-${enough}p`)} --partitions ${enough} --replication-factor ${replicationFactor}` +
            (ms ? ` --config retention.ms=${ms}` : "") +
            (seen.minInSyncReplicas ? ` --config min.insync.replicas=${seen.minInSyncReplicas}` : ""),
        ),
      ],
    };
  },
  lacks: (topic, snapshot) => [
    watched(snapshot) < WATCHED_SECONDS && "a week of each topic's writes",
    lacksPolicy(topic),
  ],
};

/** A topic goes to the first kind that has it. */
export const KINDS = [empty, stale, unread, retention, partitions];
