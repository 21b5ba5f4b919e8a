import type { Metadata } from "next";
import { cache, type ReactNode } from "react";
import { SavedView } from "@/components/scenarios/saved-view";
import { hasRole } from "@/lib/contracts/roles";
import { orNotFound, pageActor } from "@/lib/server/auth/page";
import { openScenario } from "@/lib/server/services/scenarios/library";
import { addressOf, type ScenarioPageProps } from "../address";

const open = cache(async (id: string, revision: number | undefined) =>
  orNotFound(openScenario(await pageActor(), id, revision)),
);

export async function generateMetadata(props: ScenarioPageProps): Promise<Metadata> {
  return { title: (await open(...(await addressOf(props)))).name };
}

export default async function ScenarioPage(props: ScenarioPageProps): Promise<ReactNode> {
  const canEdit = hasRole((await pageActor()).role, "editor");
  const saved = await open(...(await addressOf(props)));
  return <SavedView json={JSON.stringify(saved)} canEdit={canEdit} />;
}
