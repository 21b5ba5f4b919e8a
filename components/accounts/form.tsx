"use client";

import clsx from "clsx";
import { createContext, type ComponentProps, type FormEvent, type ReactNode, use, useState } from "react";
import { Button, type ButtonProps } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { useIsInteractive } from "@/components/ui/use-is-interactive";
import type { ApiError } from "@/lib/contracts/client";
import { MIN_PASSWORD_LENGTH } from "@/lib/contracts/roles";

const FieldErrors = createContext<Record<string, string>>({});

interface FormProps {
  label: string;
  /** Gets the text of a field by its name. What it throws is shown, and what was typed stays. */
  onSubmit: (valueOf: (name: string) => string, form: HTMLFormElement) => Promise<unknown>;
  variant?: ButtonProps["variant"];
  /** The button fills the width. */
  wide?: boolean;
  children?: ReactNode;
}

export function Form({ label, onSubmit, variant = "primary", wide, children }: FormProps): ReactNode {
  const [failure, setFailure] = useState<{ message?: string; fields: Record<string, string> }>({
    fields: {},
  });
  const [isBusy, setBusy] = useState(false);
  const isInteractive = useIsInteractive();

  async function submit(event: FormEvent<HTMLFormElement>): Promise<void> {
    event.preventDefault();
    const form = event.currentTarget;
    const data = new FormData(form);
    setBusy(true);
    setFailure({ fields: {} });
    try {
      await onSubmit((name) => String(data.get(name) ?? ""), form);
    } catch (error) {
      const { message, issues = [] } = error as ApiError;
      const named = issues.map(({ path, message }) => [path.split(".").at(-1) ?? "", message] as const);
      const fields = named
        .filter(([name]) => data.has(name))
        .map(([name, text]) => [name, text[0]?.toUpperCase() + text.slice(1)]);
      setFailure({ message: fields.length > 0 ? undefined : message, fields: Object.fromEntries(fields) });
    }
    setBusy(false);
  }

  return (
    <form method="post" onSubmit={submit} className="grid gap-3.5">
      <FieldErrors value={failure.fields}>{children}</FieldErrors>
      {failure.message && <Notice tone="bad">{failure.message}</Notice>}
      <Button
        type="submit"
        variant={variant}
        disabled={isBusy || !isInteractive}
        className={clsx(wide ? "mt-1 h-9" : "justify-self-start")}
      >
        {label}
      </Button>
    </form>
  );
}

export function TextField({
  label,
  hint,
  name,
  ...rest
}: ComponentProps<"input"> & { label: string; name: string; hint?: string }): ReactNode {
  return (
    <Field label={label} hint={hint} error={use(FieldErrors)[name]}>
      <Input name={name} required {...rest} />
    </Field>
  );
}

export function NewPasswordField({ label = "Password" }: { label?: string }): ReactNode {
  return (
    <TextField
      label={label}
      name="password"
      type="password"
      autoComplete="new-password"
      hint={`At least ${MIN_PASSWORD_LENGTH} characters`}
    />
  );
}
