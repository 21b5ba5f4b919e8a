import { type ReactNode, useRef, useState } from "react";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { issueText } from "../field-names";
import { usePlanner } from "../planner-context";
import type { Editor } from "./editors";
import { type Form, FormContext, useForm } from "./form-context";
import { type FindUnfinished, type Unfinished, UnfinishedContext } from "./unfinished";

interface QuestionProps extends Unfinished {
  onStay: () => void;
  onClose: () => void;
}

function Question({ message, ways, onStay, onClose }: QuestionProps): ReactNode {
  return (
    <>
      <p role="alert" className="min-w-0 grow basis-60 self-center font-medium wrap-anywhere text-warn">
        {message}
      </p>
      <Button variant="danger" onClick={onClose}>
        Discard
      </Button>
      <Button autoFocus onClick={onStay}>
        Keep editing
      </Button>
      {ways.map(({ label, keep }, index) => (
        <Button
          key={label}
          variant={index === ways.length - 1 ? "primary" : "secondary"}
          onClick={() => {
            keep();
            onClose();
          }}
        >
          {label}
        </Button>
      ))}
    </>
  );
}

/** It covers the answer, so it repeats the headline as the user types. It asks before closing would lose any text. */
export default function EditorDialog({
  editor,
  onClose,
}: {
  editor: Editor;
  onClose: () => void;
}): ReactNode {
  const { plan, stale } = usePlanner();
  const outer = useForm();
  const [issue] = outer.issues;
  const unreadable = useRef(new Map<string, string | undefined>());
  const [question, setQuestion] = useState<Unfinished>();
  const findUnfinished = useRef<FindUnfinished>(null);
  const form: Form = {
    ...outer,
    report(field, problem): void {
      outer.report(field, problem);
      unreadable.current.set(field, problem);
    },
  };
  const stay = (): void => setQuestion(undefined);
  function leave(): void {
    const problem = [...unreadable.current.values()].find(Boolean);
    const pending = findUnfinished.current?.();
    const message = [problem, pending?.message].filter(Boolean).join(" ");
    if (!message) return onClose();
    setQuestion({ message, ways: pending?.ways ?? [] });
  }
  return (
    <Dialog
      open
      onOpenChange={leave}
      size={editor.size ?? "lg"}
      title={editor.title}
      description={editor.description}
      footer={
        question ? (
          <Question {...question} onStay={stay} onClose={onClose} />
        ) : (
          <>
            <p role="status" className="min-w-0 grow basis-60 self-center wrap-anywhere">
              {stale ? (
                <span className="text-warn">{issue ? issueText(issue) : "A field cannot be read yet."}</span>
              ) : (
                <span className="font-medium">{plan.headline}</span>
              )}
            </p>
            <Button variant="primary" onClick={leave}>
              Done
            </Button>
          </>
        )
      }
    >
      <div onChange={stay} onClick={stay}>
        <FormContext value={form}>
          <UnfinishedContext value={findUnfinished}>
            <editor.Body />
          </UnfinishedContext>
        </FormContext>
      </div>
    </Dialog>
  );
}
