"use client";

import { type ReactNode, useId } from "react";
import { Field } from "@/components/ui/field";
import { Input, Select } from "@/components/ui/input";
import { QuantityField } from "@/components/ui/quantity-field";
import { quantityText } from "@/components/ui/quantity-text";
import type { InputIssue } from "@/lib/errors/input-error";
import { issueNote } from "../field-names";
import { type Control, type FieldSpec, isWithin, quantity } from "../fields";
import { valueAt } from "../scenario-path";
import { useForm } from "./form-context";
import { regionOptions } from "./region-options";
import { NamesInput } from "./names-input";
import { defaultAt } from "./default-value";

const ON_OFF: [string, string][] = [
  ["true", "Yes"],
  ["false", "No"],
];
const scaled = (value: number, factor: number): number => Number((value * factor).toPrecision(12));

/** An issue about a pair, such as the range of the rate, shows under both of its fields. */
export function issueAt(issues: InputIssue[], path: string, control?: Control): string | undefined {
  const parent = path.slice(0, path.lastIndexOf("."));
  const isPair = /\.(low|high)$/.test(path);
  const issue = issues.find((each) => isWithin(each.path, path) || (isPair && each.path === parent));
  return issue && issueNote(issue, control);
}

interface Props {
  spec: FieldSpec;
  hideLabel?: boolean;
  className?: string;
}

/** The control of one field of the scenario. Empty means the default, which it shows greyed. */
export function ScenarioField({ spec, ...look }: Props): ReactNode {
  const form = useForm();
  const { draft, issues, choices, opening, set, report } = form;
  const id = useId();
  const { path, label, hint, control, empty: placeholder } = spec;
  const value = valueAt(draft, path);
  const fallback = defaultAt(draft, choices, path);
  const field = { ...look, label, hint, error: issueAt(issues, path, control) };

  if (control.type === "quantity" || control.type === "share") {
    const { kind, unit, required } = control.type === "quantity" ? control : quantity("percent");
    const factor = control.type === "share" ? 100 : 1;
    const shown = (amount: unknown): number | undefined =>
      typeof amount !== "number" ? undefined : factor === 1 ? amount : scaled(amount, factor);
    const messageBytes = valueAt(draft, path.replace(/messagesPerSecond.*/, "messageBytes")) as
      number | undefined;
    const standard = shown(fallback);
    const suffix = kind === "percent" ? "%" : "";
    return (
      <QuantityField
        key={opening}
        {...field}
        {...{ kind, unit, required }}
        value={shown(value)}
        messageBytes={kind === "message-rate" ? messageBytes : undefined}
        placeholder={standard === undefined ? placeholder : quantityText(standard, kind, unit) + suffix}
        onChange={(typed) => set(path, typed === undefined || factor === 1 ? typed : typed / factor)}
        onProblem={(problem) => report(id, problem && `${label}: ${problem}`)}
      />
    );
  }

  if (control.type === "choice" || control.type === "flag" || control.type === "region") {
    const known =
      control.type === "choice" ? control.options : control.type === "flag" ? ON_OFF : regionOptions(form);
    const current = String(value ?? fallback ?? "");
    const unlisted = current !== "" && !known.some(([option]) => option === current);
    const needed = control.type === "choice" && control.required;
    return (
      <Field {...field}>
        <Select
          value={current}
          onChange={({ target }) =>
            set(
              path,
              control.type === "flag" && target.value ? target.value === "true" : target.value || undefined,
            )
          }
        >
          {fallback === undefined && !needed && <option value="">{placeholder}</option>}
          {unlisted && <option>{current}</option>}
          {known.map(([option, text]) => (
            <option key={option} value={option}>
              {text}
            </option>
          ))}
        </Select>
      </Field>
    );
  }

  if (control.type === "list") {
    return (
      <Field {...field}>
        <NamesInput
          names={(value as string[] | undefined) ?? []}
          placeholder={placeholder}
          onNames={(names) => set(path, names)}
        />
      </Field>
    );
  }

  return (
    <Field {...field}>
      <Input
        value={(value as string | undefined) ?? ""}
        placeholder={placeholder}
        maxLength={200}
        onChange={({ target }) => set(path, target.value || undefined)}
      />
    </Field>
  );
}

/** Fields two abreast, or as many as `className` asks for. */
export function FieldGrid({ specs, className }: { specs: FieldSpec[]; className?: string }): ReactNode {
  return (
    <div className={`grid grid-cols-2 gap-3 ${className ?? ""}`}>
      {specs.map((spec) => (
        <ScenarioField key={spec.path} spec={spec} />
      ))}
    </div>
  );
}
