"use client";

import clsx from "clsx";
import { DropdownMenu as Radix } from "radix-ui";
import { cloneElement, type ReactElement, type ReactNode } from "react";
import { useIsInteractive } from "./use-is-interactive";

interface Props {
  trigger: ReactElement<{ disabled?: boolean }>;
  children: ReactNode;
}

export function Menu({ trigger, children }: Props): ReactNode {
  // A list has a menu in every row, and their machinery would be half of the server's work on it.
  if (!useIsInteractive()) return cloneElement(trigger, { disabled: true });
  return (
    <Radix.Root modal={false}>
      <Radix.Trigger asChild>{trigger}</Radix.Trigger>
      <Radix.Portal>
        <Radix.Content align="end" sideOffset={6} collisionPadding={12} className="floating min-w-44 p-1">
          {children}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}

interface ItemProps {
  onSelect?: () => void;
  href?: string;
  danger?: boolean;
  disabled?: boolean;
  children: ReactNode;
}

/** The item is about to go, so a dialog that it opens must give the focus back to the menu's button. */
function focusTrigger({ target }: Event): void {
  const id = (target as HTMLElement).closest("[role=menu]")?.getAttribute("aria-labelledby");
  document.getElementById(id ?? "")?.focus();
}

export function MenuItem({ href, danger, onSelect, children, ...rest }: ItemProps): ReactNode {
  return (
    <Radix.Item
      asChild={href !== undefined}
      className={clsx(
        "flex min-h-8 cursor-pointer items-center gap-2 rounded-[5px] px-2 outline-none data-disabled:opacity-50 data-highlighted:bg-subtle [&_svg]:size-3.5",
        danger ? "text-bad" : "[&_svg]:text-muted",
      )}
      onSelect={(event) => {
        focusTrigger(event);
        onSelect?.();
      }}
      {...rest}
    >
      {href === undefined ? children : <a href={href}>{children}</a>}
    </Radix.Item>
  );
}

export function MenuSeparator(): ReactNode {
  return <Radix.Separator className="-mx-1 my-1 border-t" />;
}
