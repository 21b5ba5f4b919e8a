"use client";

import { errorText } from "@/components/planner/field-names";
import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { Download, Trash2 } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { FormDialog } from "@/components/accounts/dialogs";
import { Time } from "@/components/scenarios/time";
import { Button, buttonClass } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Dialog } from "@/components/ui/dialog";
import { Disclosure } from "@/components/ui/disclosure";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { Skeleton } from "@/components/ui/skeleton";
import { useIsInteractive } from "@/components/ui/use-is-interactive";
import type { CatalogData } from "@/lib/catalog";
import { call, pathOf } from "@/lib/contracts/client";
import * as api from "@/lib/contracts/clusters";
import { ApprovedCard } from "./approved";
import { DescribeForm } from "./describe-form";
import { History, Outcomes } from "./history";
import { ObserveCommand } from "./observe-command";
import { ObservedFigures } from "./observed-figures";
import { PlannerLink } from "./planner-link";
import { ReviewView } from "./review-view";
import { SnapshotImport } from "./snapshot-import";

interface Props {
  first: api.StoredCluster;
  catalogData: CatalogData | null;
  canEdit: boolean;
}

export function StoredClusterPage({ first, catalogData, canEdit }: Props): ReactNode {
  const params = { id: first.id };
  const queryKey = ["cluster", first.id];
  const [router, queries, isInteractive] = [useRouter(), useQueryClient(), useIsInteractive()];
  const [dialog, setDialog] = useState<"edit" | "snapshot">();
  const { data: cluster } = useQuery({
    queryKey,
    queryFn: () => call(api.getCluster, { params }),
    initialData: first,
  });
  const {
    data: report,
    error,
    isFetching,
  } = useQuery({
    queryKey: [...queryKey, "report"],
    queryFn: () => call(api.getClusterReport, { params }),
  });
  const refresh = (): Promise<void> => queries.invalidateQueries({ queryKey });
  function onSaved(saved: api.StoredCluster): void {
    queries.setQueryData(queryKey, saved);
    setDialog(undefined);
    void refresh();
  }
  const upload = useMutation({
    mutationFn: (body: Blob) => call(api.addSnapshot, { params, body }),
    onSuccess: onSaved,
  });
  const opening = (
    which: typeof dialog,
    label: string,
  ): Pick<Parameters<typeof Dialog>[0], "open" | "onOpenChange" | "trigger"> => ({
    open: dialog === which,
    onOpenChange: (open) => setDialog(open ? which : undefined),
    trigger: <Button disabled={!isInteractive}>{label}</Button>,
  });
  const described = cluster.scenario.cluster !== undefined;
  const review = report?.review;
  const form = <DescribeForm {...{ cluster, catalogData, onSaved }} />;

  return (
    <div className="@container flex flex-col gap-4 *:first:mb-1">
      <PageHeader
        back={{ href: "/clusters", label: "Clusters" }}
        title={cluster.name}
        description={
          cluster.latest ? (
            <>
              As observed on <Time iso={cluster.latest.takenAt} />
            </>
          ) : (
            "It has no snapshot yet, so its load is the typed one."
          )
        }
        actions={
          <>
            {review && <PlannerLink scenario={review.planned} />}
            {canEdit && described && (
              <Dialog size="lg" title="Describe the cluster" {...opening("edit", "Edit")}>
                {form}
              </Dialog>
            )}
            {canEdit && (
              <>
                <Dialog
                  size="lg"
                  title="Add a snapshot"
                  description="Send one from cron with this command, or upload it."
                  {...opening("snapshot", "Add a snapshot")}
                >
                  <div className="grid gap-3">
                    <ObserveCommand name={cluster.name} />
                    <SnapshotImport
                      action="Upload the snapshot"
                      busy={upload.isPending}
                      onUse={({ json }) => upload.mutate(json)}
                    />
                    {upload.error && <Notice tone="bad">{errorText(upload.error)}</Notice>}
                  </div>
                </Dialog>
                <FormDialog
                  opener={{
                    variant: "ghost",
                    size: "icon",
                    "aria-label": "Delete the cluster",
                    children: <Trash2 />,
                  }}
                  title={`Delete ${cluster.name}?`}
                  description="Its snapshots go with it, and cannot be brought back. Nothing happens to Kafka."
                  label="Delete"
                  danger
                  onSubmit={async () => {
                    await call(api.deleteCluster, { params });
                    router.push("/clusters");
                    router.refresh();
                  }}
                />
              </>
            )}
          </>
        }
      />
      {!described && (
        <Card
          title="What do its brokers run on?"
          description="Kafka cannot say, and the bill and the findings depend on it."
        >
          {canEdit ? form : "An editor of this workspace can describe them."}
        </Card>
      )}
      {error && (
        <Notice
          tone="bad"
          actions={
            <Button size="sm" onClick={() => void refresh()}>
              Try again
            </Button>
          }
        >
          {errorText(error)}
        </Notice>
      )}
      {described && !isFetching && report?.problem && (
        <Notice tone="warn" title="It cannot be checked yet">
          {report.problem}
        </Notice>
      )}
      {described && isFetching && !review && <Skeleton height={640} />}
      {review && (
        <div aria-busy={isFetching} className="flex flex-col gap-4 aria-busy:opacity-60">
          <ReviewView
            review={review}
            costActions={(by) => (
              <a
                download
                aria-label={`CSV by ${by}`}
                href={pathOf(api.exportClusterCosts, { params, query: { by } })}
                className={buttonClass({ size: "sm" })}
              >
                <Download /> CSV
              </a>
            )}
          >
            <Outcomes outcomes={report.outcomes} />
          </ReviewView>
          <ApprovedCard {...{ cluster, review, canEdit, onSaved }} />
        </div>
      )}
      <History {...{ cluster, canEdit }} onChanged={refresh} />
      {report?.observation && (
        <Disclosure summary="The latest snapshot’s figures, with their arithmetic" className="card px-4">
          <ObservedFigures observed={report.observation} />
        </Disclosure>
      )}
    </div>
  );
}
