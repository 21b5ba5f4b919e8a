import type { ReactNode } from "react";
import { Swatch } from "./legend";

interface TipProps {
  heading: string;
  rows: { label: string; text: string; color?: string }[];
}

export function Tip({ heading, rows }: TipProps): ReactNode {
  return (
    <div className="floating max-w-72 px-2.5 py-2 text-xs">
      <p className="font-medium">{heading}</p>
      {rows.map(({ label, text, color }, index) => (
        <p key={index} className="mt-1 flex items-center gap-1.5">
          {color && <Swatch color={color} />}
          <span className="grow pr-3 text-muted">{label}</span>
          <span className="tabular-nums">{text}</span>
        </p>
      ))}
    </div>
  );
}
