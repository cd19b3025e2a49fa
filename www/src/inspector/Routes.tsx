import type { Draft } from "../draft/draft";
import { pointerOf } from "./field/pointers";
import { isValues, type Subject } from "./subject";

/** The labels among which a model picks. An edge that is drawn from the router adds one. */
export function Routes({ draft, subject: { step, pointer, values } }: { draft: Draft; subject: Subject }) {
  const routes = Object.entries(isValues(values.routes) ? values.routes : {});
  const tail = (label: string) => pointerOf(["routes", label]);

  function relabel(input: HTMLInputElement, label: string) {
    const to = input.value.trim();
    const isDone = to !== "" && to !== label && draft.edit({ op: "renameKey", path: pointer + tail(label), to });
    if (!isDone) input.value = label;
  }

  return (
    <fieldset className="field">
      <legend>Branches</legend>
      {routes.map(([label, target]) => (
        <div key={label} className="route-row">
          <input
            aria-label={`Label of the branch to ${target}`}
            defaultValue={label}
            onBlur={({ currentTarget }) => relabel(currentTarget, label)}
            onKeyDown={({ key, currentTarget }) => key === "Enter" && currentTarget.blur()}
          />
          <span>→ {String(target)}</span>
          <button
            type="button"
            className="text-button"
            aria-label={`Remove the branch to ${target}`}
            onClick={() => draft.edit({ op: "setField", step, field: tail(label).slice(1) })}
          >
            Remove
          </button>
        </div>
      ))}
      <p className="field-hint">Draw an edge from this step to add a branch.</p>
    </fieldset>
  );
}
