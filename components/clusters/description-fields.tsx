import { Plus, X } from "lucide-react";
import type { ReactNode } from "react";
import { Controller, useFieldArray, useFormContext, useWatch } from "react-hook-form";
import { issueNote, issueText } from "@/components/planner/field-names";
import { fieldAt } from "@/components/planner/fields";
import { Button, IconButton } from "@/components/ui/button";
import { Disclosure } from "@/components/ui/disclosure";
import { Field } from "@/components/ui/field";
import { Input, Select, Textarea } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { QuantityField } from "@/components/ui/quantity-field";
import { type CatalogData, catalogFrom } from "@/lib/catalog";
import type { InputIssue } from "@/lib/errors/input-error";
import { ClusterFields, hasClusterField } from "./cluster-fields";
import { type Description, keyOf, LOAD_PATHS, SETTING_PATHS } from "./description";
import { Fields, Lines } from "@/components/planner/views/parts";

const FLAGS: [value: string, label: string][] = [
  ["true", "On"],
  ["false", "Off"],
];

/** With the planner's label for it. */
function ScenarioField({ path, issues }: { path: string; issues: InputIssue[] }): ReactNode {
  const spec = fieldAt(path);
  if (!spec) return null;
  const { label, hint, control } = spec;
  const issue = issues.find((each) => each.path === path);
  const error = issue && issueNote(issue);
  return (
    <Controller<Description, `fields.${string}`>
      name={`fields.${keyOf(path)}`}
      render={({ field: { value, onChange } }) =>
        control.type === "quantity" ? (
          <QuantityField
            {...{ label, hint, error }}
            kind={control.kind}
            unit={control.unit}
            value={(value as number | null) ?? undefined}
            onChange={(typed) => onChange(typed ?? null)}
          />
        ) : (
          <Field {...{ label, hint, error }}>
            <Select
              value={String(value ?? "")}
              onChange={({ target }) =>
                onChange(
                  target.value === ""
                    ? null
                    : control.type === "flag"
                      ? target.value === "true"
                      : target.value,
                )
              }
            >
              <option value="">The default</option>
              {(control.type === "choice" ? control.options : FLAGS).map(([id, text]) => (
                <option key={id} value={id}>
                  {text}
                </option>
              ))}
            </Select>
          </Field>
        )
      }
    />
  );
}

function Owners(): ReactNode {
  const { register } = useFormContext<Description>();
  const { fields, append, remove } = useFieldArray<Description, "owners">({ name: "owners" });
  return (
    <Disclosure summary="Owners" aside={fields.length || "who pays for what"} className="border-t">
      <div className="grid gap-2">
        {fields.map(({ id }, index) => (
          <div key={id} role="group" aria-label={`Owner ${index + 1}`} className="flex items-end gap-2">
            <div className="grid grow gap-2 @lg:grid-cols-3">
              <Field label="Owner">
                <Input placeholder="payments" {...register(`owners.${index}.name`)} />
              </Field>
              <Field label="Topics">
                <Input
                  placeholder="payments.*, refunds"
                  spellCheck={false}
                  {...register(`owners.${index}.topics`)}
                />
              </Field>
              <Field label="Groups">
                <Input placeholder="ledger-*" spellCheck={false} {...register(`owners.${index}.groups`)} />
              </Field>
            </div>
            <IconButton label={`Remove owner ${index + 1}`} onClick={() => remove(index)}>
              <X />
            </IconButton>
          </div>
        ))}
        <Button
          size="sm"
          className="justify-self-start"
          onClick={() => append({ name: "", topics: "", groups: "" })}
        >
          <Plus /> Add an owner
        </Button>
      </div>
    </Disclosure>
  );
}

interface Props {
  catalogData: CatalogData | null;
  issues: InputIssue[];
  observedBrokers?: number | undefined;
  /** A snapshot gives the rates, so the typed load only fills its gaps. */
  loadObserved: boolean;
}

/** Inside a `FormProvider` of a `Description`. */
export function DescriptionFields({ catalogData, issues, observedBrokers, loadObserved }: Props): ReactNode {
  const { register } = useFormContext<Description>();
  const catalog = catalogFrom(catalogData);
  const region = useWatch<Description, "region">({ name: "region" });
  const homes = Object.values(catalog.providers).map(({ homeRegion }) => homeRegion);
  const listsWorkloads = /^workloads:/m.test(useWatch<Description, "rest">({ name: "rest" }));
  const loadNote = loadObserved
    ? "These count only where the snapshot is silent."
    : listsWorkloads && "These add a workload to those below.";
  // A field may be folded away, or missing for this kind of machine, so its issue is listed as well.
  const inSight = (path: string): boolean =>
    path.startsWith("cluster.") ? hasClusterField(path) : !loadNote && LOAD_PATHS.includes(path);
  const others = issues.filter(({ path }) => !inSight(path));
  const load = (
    <Fields>
      {LOAD_PATHS.map((path) => (
        <ScenarioField key={path} path={path} issues={issues} />
      ))}
    </Fields>
  );
  return (
    <div data-description className="@container grid gap-3">
      <Fields>
        <Controller<Description, "cluster">
          name="cluster"
          render={({ field: { value, onChange } }) => (
            <ClusterFields
              {...{ catalog, observedBrokers }}
              regions={region || homes.join()}
              cluster={value}
              onEdit={(part) => onChange({ ...value, ...part })}
              errorAt={(path) =>
                issues.filter((issue) => issue.path === `cluster.${path}`).map((issue) => issueNote(issue))[0]
              }
            />
          )}
        />
        <Field label="Region">
          <Select {...register("region")}>
            <option value="">The provider’s usual</option>
            {catalog.regions.map(({ id }) => (
              <option key={id}>{id}</option>
            ))}
            <option value="own">Own servers</option>
          </Select>
        </Field>
      </Fields>
      {!loadNote && load}
      <div className="-mb-2">
        <Disclosure summary="Invoice, prices and settings" className="border-t">
          <div className="grid gap-3">
            <Fields>
              {SETTING_PATHS.map((path) => (
                <ScenarioField key={path} path={path} issues={issues} />
              ))}
            </Fields>
            {loadNote && (
              <>
                <p className="text-xs text-muted">{loadNote}</p>
                {load}
              </>
            )}
            <Field label="Other settings" hint="Any field of a scenario, as YAML">
              <Textarea
                rows={4}
                spellCheck={false}
                className="font-mono text-xs"
                placeholder="placement: { families: [m7g] }"
                {...register("rest")}
              />
            </Field>
          </div>
        </Disclosure>
        <Owners />
      </div>
      {others.length > 0 && (
        <Notice tone="bad">
          <Lines lines={others.map(issueText)} />
        </Notice>
      )}
    </div>
  );
}

/** Text that cannot be read never reaches the values, so saving would drop it. Focuses the first such field. */
export function refuseUnreadable(): void {
  const field = document.querySelector<HTMLElement>("[data-description] [aria-invalid=true]");
  if (!field) return;
  field.closest("details")?.setAttribute("open", "");
  field.focus();
  throw new Error("Correct the marked field first.");
}
