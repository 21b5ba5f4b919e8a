import type { ReactNode } from "react";
import { FAMILIES_FIELD, type FieldSpec, INSTANCES_FIELD, REGIONS_FIELD, STORAGE_FIELD } from "../fields";
import { valueAt } from "../scenario-path";
import { useForm } from "./form-context";
import { searchedProviders, storageGroups } from "./list-fields";
import { type OptionGroup, regionGroups } from "./region-options";
import { issueAt, ScenarioField } from "./scenario-field";

type Option = OptionGroup["options"][number] & { title?: string };

function Chips({ spec, label, options }: { spec: FieldSpec; label: string; options: Option[] }): ReactNode {
  const { draft, choices, issues, set } = useForm();
  const chosen = (valueAt(draft, spec.path) ?? valueAt(choices.defaults, spec.path) ?? []) as string[];
  // A choice made for another provider stays in view, so that it can be taken back.
  const others = chosen.filter((value) => !options.some((option) => option.value === value));
  const error = issueAt(issues, spec.path);
  function toggle(value: string): void {
    const next = chosen.includes(value) ? chosen.filter((each) => each !== value) : [...chosen, value];
    set(spec.path, next.length > 0 ? next : undefined);
  }
  return (
    <fieldset className="min-w-0">
      <legend className="mb-1 text-xs font-medium">
        {label} {chosen.length === 0 && <span className="font-normal text-muted">(all)</span>}
      </legend>
      <div className="flex flex-wrap gap-1">
        {[...options, ...others.map((value): Option => ({ value, label: value }))].map((option) => (
          <button
            key={option.value}
            type="button"
            title={option.title}
            aria-pressed={chosen.includes(option.value)}
            onClick={() => toggle(option.value)}
            className="h-6 min-w-6 rounded border px-1.5 text-xs text-muted hover:text-fg aria-pressed:border-accent/50 aria-pressed:bg-accent-soft aria-pressed:text-accent"
          >
            {option.label}
          </button>
        ))}
      </div>
      {error && <p className="mt-1 text-xs text-bad">{error}</p>}
    </fieldset>
  );
}

export function SearchFields(): ReactNode {
  const form = useForm();
  const flat = (groups: OptionGroup[]): Option[] => groups.flatMap(({ options }) => options);
  const families = form.choices.families
    .filter(({ provider }) => searchedProviders(form).includes(provider))
    .map(({ family, processor }) => ({ value: family, label: family, title: processor }));
  const regions = flat(regionGroups(form)).map(({ value, label }) => ({ value, label: value, title: label }));
  return (
    <div className="space-y-3">
      <Chips spec={FAMILIES_FIELD} label="Instance families" options={families} />
      <ScenarioField
        spec={{ ...INSTANCES_FIELD, label: "Only these instances", empty: "aws/m7g.xlarge, aws/m6a.2xlarge" }}
      />
      <Chips spec={STORAGE_FIELD} label="Volumes and disks" options={flat(storageGroups(form))} />
      <Chips spec={REGIONS_FIELD} label="Locations" options={regions} />
    </div>
  );
}
