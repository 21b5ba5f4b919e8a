import { PROVIDER_IDS, PROVIDERS } from "@/lib/catalog/providers";
import { instanceLabel, OWN_REGION } from "@/lib/model/vocabulary";
import type { Form } from "./form-context";

export interface OptionGroup {
  label: string;
  options: { value: string; label: string }[];
}

export function regionGroups({ choices, draft }: Form): OptionGroup[] {
  const cloud = PROVIDER_IDS.map((provider) => ({
    label: PROVIDERS[provider].label,
    options: choices.regions
      .filter((region) => region.provider === provider)
      .map(({ id, label }) => ({ value: id, label: `${label} (${instanceLabel(id)})` })),
  }));
  const own = { label: "No cloud", options: [{ value: OWN_REGION, label: "Own servers only" }] };
  return draft.servers ? [...cloud, own] : cloud;
}

export const regionOptions = (form: Form): [value: string, label: string][] =>
  regionGroups(form).flatMap((group) =>
    group.options.map(({ value, label }): [string, string] => [value, `${label}, ${group.label}`]),
  );
