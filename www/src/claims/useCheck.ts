import { useEffect, useState } from "react";
import { Checker } from "./checker";
import type { Checked, Reply, Texts } from "./messages";
import { keepForOffline } from "./offline";

const CHECK_AFTER_MS = 120;

interface Check {
  /** The last check that came through. It stays while there is `trouble`. */
  checked?: Checked | undefined;
  trouble?: Exclude<Reply, { kind: "checked" }>;
}

export function useCheck(texts: Texts): Check & { retry: () => void } {
  const [check, setCheck] = useState<Check>({});
  const [checker] = useState(
    () =>
      new Checker((reply) => {
        if (reply.kind !== "failed") keepForOffline();
        setCheck(({ checked }) =>
          reply.kind === "checked" ? { checked: reply.checked } : { checked, trouble: reply },
        );
      }),
  );
  useEffect(() => () => checker.stop(), [checker]);
  useEffect(() => {
    const timer = window.setTimeout(() => checker.check(texts), CHECK_AFTER_MS);
    return () => window.clearTimeout(timer);
  }, [checker, texts]);

  function retry() {
    setCheck({});
    checker.check(texts);
  }
  return { ...check, retry };
}
