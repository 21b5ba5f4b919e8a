/** The plan's MSK Standard option, as it was sized and billed. */
import { builtInCatalog } from "@/lib/catalog";
import { InputError } from "@/lib/errors/input-error";
import type { Option } from "@/lib/model/schema/option";
import { planScenario } from "@/lib/planner";
import { awsNetwork } from "./deploy/aws-network";
import { replicationConfig, retentionConfig, threadConfig } from "./deploy/broker-config";
import { configLines, type Deployment, deploymentOf, type Topic } from "./deploy/deployment";
import { block, code, object, output, terraformFile, variable } from "./deploy/hcl";
import { guarded } from "./deploy/machines";
import { recommendationOf, type Subject, titleOf } from "./subject";
import { profileOfPlan } from "@/lib/model/profiles";

const VERSIONS = { 3: "3.9.x.kraft", 4: "4.1.x.kraft" };

/** One that has `aws_msk_topic`. */
const PROVIDER_VERSION = ">= 6.46";

type MskOption = Required<Option> & { region: string };

function cluster(
  { settings, tiered, brokers }: Deployment,
  { instance, volume: { sizeGiB, throughputMiBps } }: MskOption,
): string {
  const { tls } = settings.kafka;
  const bought =
    throughputMiBps !== undefined &&
    block("provisioned_throughput", { enabled: true, volume_throughput: throughputMiBps });
  return block(
    'resource "aws_msk_cluster" "kafka"',
    {
      cluster_name: code("var.name"),
      kafka_version: code("var.kafka_version"),
      number_of_broker_nodes: brokers,
      storage_mode: tiered ? "TIERED" : "LOCAL",
    },
    block(
      "broker_node_group_info",
      {
        instance_type: instance,
        client_subnets: code("var.subnet_ids"),
        security_groups: [code("aws_security_group.kafka.id")],
      },
      block("storage_info", {}, block("ebs_storage_info", { volume_size: sizeGiB }, bought)),
    ),
    block("configuration_info", {
      arn: code("aws_msk_configuration.kafka.arn"),
      revision: code("aws_msk_configuration.kafka.latest_revision"),
    }),
    block(
      "encryption_info",
      {},
      block("encryption_in_transit", { client_broker: tls ? "TLS" : "PLAINTEXT", in_cluster: tls }),
    ),
    guarded(),
  );
}

/** Labelled by its name, so that another topic's coming or going replaces none. */
function topic({ name, partitions, workload, config }: Topic): string {
  const label = `topic_${name.replace(/[^A-Za-z0-9-]/g, (sign) => (sign === "_" ? "__" : "_-"))}`;
  const configs = Object.fromEntries(
    Object.entries(config).map(([key, value]) => [`"${key}"`, String(value)]),
  );
  return block(
    `resource "aws_msk_topic" "${label}"`,
    {
      cluster_arn: code("aws_msk_cluster.kafka.arn"),
      name,
      partition_count: partitions,
      replication_factor: workload.replicationFactor,
      configs: code(`jsonencode(${object(configs).source})`),
    },
    guarded(),
  );
}

/** A plan saved by 1.0.0 has no options, so it alone is sized now. */
function mskOption({ scenario, plan }: Subject): MskOption {
  const offered = (each: { offering: string }): boolean => each.offering === "msk-standard";
  const { options, unavailable } = plan.options
    ? plan
    : planScenario(
        { ...scenario, profile: profileOfPlan(plan), offerings: ["msk-standard"] },
        builtInCatalog,
        { limit: 1 },
      );
  const option = options?.find(offered);
  if (option) return option as MskOption;
  const reason =
    unavailable?.find(offered)?.reason ?? "The plan did not size it: add msk-standard to offerings.";
  throw new InputError(`Cannot export terraform-msk. ${reason}`);
}

export function write(subject: Subject): string {
  const option = mskOption(subject);
  const { brokers, clusters, zones, region, kafka, topics, headline } = option;
  const deployment = deploymentOf({
    ...subject,
    chosen: undefined,
    plan: {
      ...subject.plan,
      recommendations: [{ ...recommendationOf(subject), region, brokers, clusters, kafka, topics, headline }],
    },
  });
  const { tls, version } = deployment.settings.kafka;
  const lines = configLines({
    ...replicationConfig(deployment),
    ...threadConfig(option.vcpu),
    ...retentionConfig(deployment),
  });
  return terraformFile(
    deployment,
    titleOf(subject),
    [
      ...option.arithmetic.slice(-1).map((line) => `${line}.`),
      ...option.requires.map((need) => `It requires: ${need}.`),
      deployment.settings.kafka.followerFetching &&
        "MSK's racks are zone IDs, such as use1-az1. Set client.rack to that of the consumer's zone, not to its name.",
      "Clients are not authenticated: add a client_authentication block, or keep client_cidr_blocks narrow.",
      "The volumes are sized for each topic's own settings, which are below.",
    ],
    [
      ...awsNetwork(deployment, zones, tls ? 9094 : 9092, PROVIDER_VERSION),
      variable(
        "kafka_version",
        "string",
        "One that `aws kafka list-kafka-versions` lists",
        VERSIONS[version],
      ),
      block('resource "aws_msk_configuration" "kafka"', {
        name: code("var.name"),
        server_properties: code(
          ["<<-PROPERTIES", ...lines.map((line) => `  ${line}`), "PROPERTIES"].join("\n"),
        ),
      }),
      cluster(deployment, option),
      ...deployment.topics.map(topic),
      output("bootstrap_servers", code(`aws_msk_cluster.kafka.bootstrap_brokers${tls ? "_tls" : ""}`)),
    ],
  );
}
