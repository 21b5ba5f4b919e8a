import { type RefObject, useEffect, useRef } from "react";

/** The least of a view that must be on screen for a link to have shown it. */
const SHOWN_PX = 120;

/** On a phone the views lie below the form, so a page that opens on one scrolls to the returned element. */
export function useLinkedView(linked: boolean): RefObject<HTMLDivElement | null> {
  const tabs = useRef<HTMLDivElement>(null);
  const atOpening = useRef(linked);
  useEffect(() => {
    const top = tabs.current?.getBoundingClientRect().top ?? 0;
    if (atOpening.current && scrollY === 0 && top > innerHeight - SHOWN_PX) tabs.current?.scrollIntoView();
  }, []);
  return tabs;
}
