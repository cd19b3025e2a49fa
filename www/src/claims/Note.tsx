import type { ReactNode } from "react";
import { CategoryIcon } from "../problems/CategoryIcon";

export function Note({ children, action, onAct }: { children: ReactNode; action: string; onAct: () => void }) {
  return (
    <div className="claims-note info" role="alert">
      <CategoryIcon category="info" />
      <span>{children}</span>
      <button type="button" onClick={onAct}>
        {action}
      </button>
    </div>
  );
}
