"use client";

import { type ReactNode, useMemo } from "react";
import { PlanView } from "@/components/planner/plan-view";
import { ButtonLink } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import type { SavedScenario } from "@/lib/contracts/scenarios-shapes";
import { comparisonHref, scenarioHref } from "./hrefs";
import { RestoreButton } from "./restore-button";
import { SavedActions } from "./saved-actions";
import { SavedFacts } from "./saved-facts";

interface Props {
  /** A `SavedScenario`. As one text it leaves the server much sooner than as a plan's thousands of values. */
  json: string;
  canEdit: boolean;
}

export function SavedView({ json, canEdit }: Props): ReactNode {
  const saved = useMemo(() => JSON.parse(json) as SavedScenario, [json]);
  const { id, revision, latestRevision } = saved;
  return (
    <>
      <PageHeader
        back={{ href: "/scenarios", label: "Scenarios" }}
        title={saved.name}
        description={<SavedFacts saved={saved} />}
        actions={<SavedActions saved={saved} canEdit={canEdit} />}
      />
      {revision < latestRevision && (
        <Notice
          tone="warn"
          className="mb-5"
          actions={
            <>
              {canEdit && <RestoreButton {...{ id, revision, latestRevision }} />}
              <ButtonLink size="sm" href={comparisonHref([`${id}@${revision}`, id])}>
                Compare with the latest
              </ButtonLink>
              <ButtonLink size="sm" href={scenarioHref(id)}>
                Open the latest
              </ButtonLink>
            </>
          }
        >
          This is revision {revision} of {latestRevision}.
        </Notice>
      )}
      <PlanView key={`${id}@${revision}`} scenario={saved.scenario} plan={saved.plan} chosen={saved.chosen} />
    </>
  );
}
