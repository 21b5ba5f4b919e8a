"use client";

import { errorText } from "@/components/planner/field-names";
import { keepPreviousData, useQuery } from "@tanstack/react-query";
import clsx from "clsx";
import { Server } from "lucide-react";
import { useRouter } from "next/navigation";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { FormProvider, useForm, useWatch } from "react-hook-form";
import { FormDialog } from "@/components/accounts/dialogs";
import { TextField } from "@/components/accounts/form";
import { loadEvidence } from "@/components/benchmarks/load-evidence";
import { plannerHref, scenarioPart } from "@/components/planner/link/href";
import { openLink, type OpenedLink } from "@/components/planner/link/open-link";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Disclosure } from "@/components/ui/disclosure";
import { EmptyState } from "@/components/ui/empty-state";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { Skeleton } from "@/components/ui/skeleton";
import { useIsInteractive } from "@/components/ui/use-is-interactive";
import type { CatalogData } from "@/lib/catalog";
import { call } from "@/lib/contracts/client";
import { addSnapshot, createCluster } from "@/lib/contracts/clusters";
import type { Review } from "@/lib/planner/observed/review-schema";
import type { GivenScenario } from "@/lib/planner/observed/schema";
import { type Description, descriptionOf, scenarioOf } from "./description";
import { DescriptionFields, refuseUnreadable } from "./description-fields";
import { Lines } from "@/components/planner/views/parts";
import { PlannerLink } from "./planner-link";
import { ReviewView } from "./review-view";
import type { Imported } from "./review.worker";
import { inReviewer } from "./reviewer";
import { SnapshotImport } from "./snapshot-import";

interface Props {
  catalogData: CatalogData | null;
  canSave: boolean;
}

/** The planner's own link. A long one has its scenario after the #. */
function linkInUrl(): OpenedLink {
  const query = location.hash.includes("=") ? location.hash.slice(1) : scenarioPart(location.search);
  const { scenario, dropped } = query ? openLink(query) : { scenario: {}, dropped: [] };
  const chosen = new URLSearchParams(location.search).get("view.pick") ?? undefined;
  return { scenario: { ...scenario, ...(chosen && { chosen }) }, dropped };
}

async function reviewOf(
  scenario: GivenScenario,
  imported: Imported | undefined,
  prices: CatalogData | null,
): Promise<Review> {
  const evidence = scenario.evidence && (await loadEvidence(scenario.evidence));
  const review = await inReviewer((reviewer) =>
    reviewer.review({ ...scenario, evidence }, imported?.json, prices),
  );
  return { ...review, planned: { ...review.planned, evidence: scenario.evidence } };
}

function SaveButton({
  scenario,
  imported,
}: {
  scenario: GivenScenario | undefined;
  imported: Imported | undefined;
}): ReactNode {
  const router = useRouter();
  // A second try, after the snapshot failed to arrive, must not create another.
  const created = useRef<string>(undefined);
  async function save({ name }: { name: string }): Promise<void> {
    refuseUnreadable();
    if (!scenario) throw new Error("Correct the description first.");
    const id = (created.current ??= (await call(createCluster, { body: { name, scenario } })).id);
    if (imported) await call(addSnapshot, { params: { id }, body: imported.json });
    router.push(`/clusters/${id}`);
  }
  return (
    <FormDialog
      opener={{ variant: "primary", children: "Save as a cluster" }}
      title="Save as a cluster"
      description={`Everyone in the workspace can then follow it over time.${imported ? " The snapshot is uploaded, with the names of its topics and groups." : ""}`}
      label="Save"
      onSubmit={save}
    >
      <TextField label="Name" name="name" placeholder="Production" maxLength={200} />
    </FormDialog>
  );
}

function Checker({ catalogData, canSave }: Props): ReactNode {
  const [link] = useState(linkInUrl);
  const form = useForm<Description>({ defaultValues: descriptionOf(link.scenario) });
  const { scenario, issues } = scenarioOf(useWatch({ control: form.control }) as Description);
  const [imported, setImported] = useState<Imported>();
  const loaded = Boolean(imported ?? scenario?.workload ?? scenario?.workloads);
  const ready = scenario?.cluster !== undefined && loaded;
  const {
    data: review,
    error,
    isFetching,
  } = useQuery({
    queryKey: ["review", scenario, imported?.id],
    queryFn: () => reviewOf(scenario ?? {}, imported, catalogData),
    enabled: ready,
    placeholderData: keepPreviousData,
  });
  const current = ready && !isFetching ? review : undefined;
  // With a snapshot the URL holds its load, so that a reload or a link gives the same verdict.
  const linked = (imported && current?.planned) || scenario;
  const href = linked && plannerHref(linked);
  useEffect(() => {
    if (href) history.replaceState(null, "", `/clusters/check${href.slice(1).replace(/^\?$/, "")}`);
  }, [href]);

  const importer = useRef<HTMLDivElement>(null);
  /** Folds the import away, so that the verdict follows the fields, and goes to what is still missing. */
  function adopt(read: Imported): void {
    setImported(read);
    const cluster = form.getValues("cluster");
    form.setValue("cluster", { ...cluster, brokers: read.figures.brokers ?? cluster.brokers });
    importer.current?.querySelector("details")?.removeAttribute("open");
    (cluster.storage
      ? importer.current?.querySelector("summary")
      : document.querySelector<HTMLElement>("[name=instance]")
    )?.focus();
  }

  return (
    <div className="group/check @container flex flex-col gap-4 *:first:mb-1">
      <PageHeader
        back={{ href: "/clusters", label: "Clusters" }}
        title="Check a cluster"
        description="Describe the brokers, and give their load as files or figures. Nothing is stored until you save."
        actions={
          <>
            {current && <PlannerLink scenario={current.planned} />}
            {canSave && <SaveButton {...{ scenario, imported }} />}
          </>
        }
      />
      {link.dropped.length > 0 && (
        <Notice tone="warn" title="Parts of this link could not be used">
          <Lines lines={link.dropped} />
        </Notice>
      )}
      <Card>
        <div ref={importer} className="-mt-2 mb-3 border-b pb-1">
          <Disclosure
            defaultOpen={!link.scenario.cluster}
            summary="Read its load from Kafka’s own tools"
            aside={imported && "in use"}
          >
            <SnapshotImport action="Use these figures" onUse={adopt} />
            {imported && (
              <Button size="sm" variant="ghost" className="mt-2" onClick={() => setImported(undefined)}>
                Go back to the typed load
              </Button>
            )}
          </Disclosure>
        </div>
        <FormProvider {...form}>
          <DescriptionFields
            {...{ catalogData, issues }}
            loadObserved={Boolean(imported?.figures.bytesPerSecond ?? imported?.figures.messagesPerSecond)}
          />
        </FormProvider>
      </Card>
      {error && <Notice tone="bad">{errorText(error)}</Notice>}
      {review && (ready || !scenario) ? (
        <div
          aria-busy={isFetching}
          className={clsx(
            "flex flex-col gap-4 group-has-aria-invalid/check:opacity-50",
            !scenario && "opacity-50",
          )}
        >
          <ReviewView review={review} />
        </div>
      ) : ready ? (
        !error && <Skeleton height={640} />
      ) : (
        <EmptyState
          icon={<Server />}
          title={scenario?.cluster ? "Give its load" : "Name its brokers and instance"}
        >
          You get its headroom, what breaks first and when, and what moving to the recommendation saves. With
          files, also its bill by topic and what to change.
        </EmptyState>
      )}
    </div>
  );
}

export function CheckPage(props: Props): ReactNode {
  return useIsInteractive() ? <Checker {...props} /> : <Skeleton height={480} />;
}
