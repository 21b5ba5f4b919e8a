/** The two lists on the first screen. Each is one choice here, and several under "Where to search". */
import type { ReactNode } from "react";
import { PROVIDER_IDS, PROVIDERS } from "@/lib/catalog/providers";
import { Field } from "@/components/ui/field";
import { Select } from "@/components/ui/input";
import { filledSettings } from "@/lib/model/settings";
import { DEVICE_TYPES, instanceLabel, storageLabel } from "@/lib/model/vocabulary";
import { type FieldSpec, REGIONS_FIELD, STORAGE_FIELD } from "../fields";
import { valueAt } from "../scenario-path";
import { type Form, useForm } from "./form-context";
import { type OptionGroup, regionGroups } from "./region-options";
import { issueAt } from "./scenario-field";

export const searchedProviders = ({ draft }: Form): typeof PROVIDER_IDS =>
  PROVIDER_IDS.filter((provider) =>
    (draft.placement?.regions ?? filledSettings({}).placement.regions).some((region) =>
      region.startsWith(`${provider}/`),
    ),
  );

export function storageGroups(form: Form): OptionGroup[] {
  const groups = [
    ...searchedProviders(form).map((provider) => ({
      label: `${PROVIDERS[provider].label} volumes`,
      types: form.choices.volumes.filter((volume) => volume.provider === provider).map(({ type }) => type),
    })),
    { label: "In the instance", types: ["local" as const] },
    ...(form.draft.servers ? [{ label: "In own servers", types: DEVICE_TYPES }] : []),
  ];
  return groups.map(({ label, types }) => ({
    label,
    options: types.map((type) => ({ value: type, label: storageLabel(type) })),
  }));
}

function ListSelect({ spec, groups }: { spec: FieldSpec; groups: OptionGroup[] }): ReactNode {
  const { draft, choices, issues, set } = useForm();
  const names = (valueAt(draft, spec.path) ?? valueAt(choices.defaults, spec.path) ?? []) as string[];
  const value = names.join();
  const listed = groups.some(({ options }) => options.some((option) => option.value === value));
  return (
    <Field label={spec.label} error={issueAt(issues, spec.path)} className="col-span-2">
      <Select
        value={value}
        onChange={({ target }) => set(spec.path, target.value ? target.value.split(",") : undefined)}
      >
        {!listed && <option value={value}>{names.map(instanceLabel).join(", ")}</option>}
        {groups.map(({ label, options }) => (
          <optgroup key={label} label={label}>
            {options.map((option) => (
              <option key={option.value} value={option.value}>
                {option.label}
              </option>
            ))}
          </optgroup>
        ))}
      </Select>
    </Field>
  );
}

export function RegionField(): ReactNode {
  const form = useForm();
  const within = (prefix: string): string =>
    form.choices.regions.flatMap(({ id }) => (id.startsWith(prefix) ? [id] : [])).join();
  const options = [
    ...PROVIDER_IDS.map((provider) => ({
      value: within(provider),
      label: `All of ${PROVIDERS[provider].label}`,
    })),
    { value: within(""), label: "Everywhere" },
  ];
  return <ListSelect spec={REGIONS_FIELD} groups={[...regionGroups(form), { label: "Several", options }]} />;
}

export function StorageField(): ReactNode {
  const searched = { label: "Search", options: [{ value: "", label: "Whichever costs least" }] };
  return <ListSelect spec={STORAGE_FIELD} groups={[searched, ...storageGroups(useForm())]} />;
}
